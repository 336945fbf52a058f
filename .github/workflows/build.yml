name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux app needs a C library no older than the one that it was built with.
          - os: ubuntu-22.04
            python: .venv/bin/python
            app: xvfb-run --auto-servernum dist/banditscope/banditscope
          - os: windows-latest
            python: .venv/Scripts/python
            app: dist/banditscope/banditscope-cli.exe
          - os: macos-latest
            python: .venv/bin/python
            app: dist/Banditscope.app/Contents/MacOS/banditscope
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: pyproject.toml
      - name: Install the Python packages
        run: |
          python -m venv .venv
          ${{ matrix.python }} -m pip install --editable ".[dev,package]"
      - name: Install the system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb libegl1 libgl1 libxkbcommon-x11-0 libwayland-cursor0 \
            libxcb-{cursor0,icccm4,keysyms1,util1,image0,randr0,render0,render-util0} \
            libxcb-{shape0,shm0,sync1,xfixes0,xkb1}
      - name: Check the source
        if: runner.os == 'Linux'
        run: |
          .venv/bin/ruff check .
          .venv/bin/ruff format --check .
          .venv/bin/mypy
          .venv/bin/lint-imports --no-cache
      - name: Test
        run: ${{ matrix.python }} -m pytest --numprocesses auto --quiet
        env:
          PYTHONUTF8: "1"
      - name: Build the app
        run: scripts/package
      - name: Run its self-test
        run: ${{ matrix.app }} --self-test
      - uses: actions/upload-artifact@v4
        with:
          name: banditscope-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.zip
          compression-level: 0
          if-no-files-found: error
