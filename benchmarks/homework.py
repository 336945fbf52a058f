"""CPU seconds to write homework for 300 students, from a cold start of the command."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from benchmarks.timing import Figures, seconds
from model.paths import MODEL

SETS = {"five questions": "regret,tree,exploration,be-ucb,posterior", "every kind": "all"}


def _children_seconds() -> float:
    """Windows does not count them, and gives 0."""
    times = os.times()
    return times.children_user + times.children_system


def measure() -> Figures:
    figures: Figures = {}
    for name, kinds in SETS.items():
        with tempfile.TemporaryDirectory() as folder:
            words = f"worksheet --exercises {kinds} --students 300 --seed 1 --latex --output"
            command = [sys.executable, str(MODEL.parent / "main.py"), *words.split(), folder]
            write = partial(subprocess.run, command, check=True, capture_output=True)
            figures[f"300 students, {name} (CPU s)"] = seconds(write, _children_seconds)
    return figures
