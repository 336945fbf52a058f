"""Seconds from starting the process to each preset's first results, with an empty home.

`python -m benchmarks.empty_home [PRESET...]`, after `scripts/package`. It runs the checkout's
source with the package's machine code, since only then can it see when the results are painted.
In the window they are Compare's first curves, or a sweep's first points. On the command line they
are the table that `compare` prints.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from model import comparison, presets
from model.simulation import linking
from model.simulation.warmup import shipped

ROOT = Path(__file__).resolve().parent.parent
START = """
import os, sys
from pathlib import Path
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import cli.commands
from model.simulation import linking

preset, linking.PORTABLE = sys.argv.pop(), Path(sys.argv.pop())
"""
COMMAND = 'cli.commands.run(["compare", preset])'
WINDOW = """
import gc, cli.window
gc.disable()
from PySide6.QtCore import QTimer
from gui.shell import app

def watch(window):
    window.file_actions.open_preset(preset)
    compare = window.main.compare.controller
    window.go_to("play" if compare.obstacle else "compare")
    def look():
        on_show = compare.jobs.swept if compare.plot == "sweep" else compare.jobs.outcome
        if window.main.player.frame if compare.obstacle else on_show:
            window.repaint()
            print("painted", flush=True)
            app.leave(0)
    timer = QTimer(window, interval=20)
    timer.timeout.connect(look)
    timer.start()

app.run(watch)
"""


def _first_line(script: str, preset: str) -> tuple[float, float]:
    """Seconds, and CPU seconds of all its threads, until the script prints."""
    with tempfile.TemporaryDirectory() as home:
        empty = {"BANDITSCOPE_HOME": home, "BANDITSCOPE_CACHE": f"{home}/cache"}
        words = [sys.executable, "-c", START + script, linking.PORTABLE, preset]
        start = time.perf_counter()
        with psutil.Popen(words, env=os.environ | empty, cwd=ROOT, stdout=subprocess.PIPE) as app:
            if not app.stdout.readline():
                sys.exit(f"{preset} gave no results.")
            times = time.perf_counter() - start, sum(app.cpu_times()[:2])
            app.kill()
    return times


def _row(name: str, times: list[float]) -> None:
    print("|", " | ".join([name, *(f"{each:.2f}" for each in times)]), "|", flush=True)


if __name__ == "__main__":
    linking.PORTABLE = next(ROOT.glob("dist/**/portable"), ROOT / "dist")
    if not all(linking.portable_file(code).exists() for code in shipped()):
        sys.exit("dist/ has no machine code for these sources. Run scripts/package first.")
    for package in ("cli", "gui", "model"):  # a package holds bytecode too
        compileall.compile_dir(ROOT / package, quiet=1)
    print(
        "| preset | window | its CPU | `compare` | its CPU |\n| --- | ---: | ---: | ---: | ---: |"
    )
    windows, commands = [], []
    for name in sys.argv[1:] or presets.presets():
        scenario = presets.load(name)
        compares = comparison.automatic(scenario) and scenario.machines.known
        windows.append(_first_line(WINDOW, name))
        commands += [_first_line(COMMAND, name)] if compares else []
        _row(name, [*windows[-1], *(commands[-1] if compares else ())])
    for summarise in (median, max):
        columns = [*zip(*windows, strict=True), *zip(*commands, strict=True)]
        _row(summarise.__name__, [summarise(column) for column in columns])
