"""`banditscope worksheet`: homework with other numbers for each student."""

import argparse
import atexit
import gc
import sys
from collections.abc import Generator
from pathlib import Path

from cli.shared import whole_number
from model.errors import within
from model.files.disk import read_bytes, write_together
from model.importing.delimited import encoding_of
from model.lessons import homework
from model.lessons.exercises import KINDS
from model.notation import counted, listed

MOST_BYTES = 1_000_000  # of a list of names
YOUNG_OBJECTS = 50_000  # between collections; at Python's usual 700, they take a tenth of the time


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "exercises:\n" + "\n".join(f"  {k.id:20}{k.title}" for k in KINDS.values())
    add, students = parser.add_argument, parser.add_mutually_exclusive_group(required=True)
    add("--exercises", required=True, metavar="KIND,KIND", help="the questions, in order; or all")
    size = whole_number(homework.MOST_STUDENTS)
    students.add_argument("--students", type=size, metavar="N", help="the size of the class")
    students.add_argument("--names", type=Path, metavar="FILE", help="a name on each line")
    seed = whole_number(homework.LARGEST_SEED, low=0)
    add("--seed", type=seed, metavar="S", help="the same seed gives the same set (a fresh one)")
    add("--output", type=Path, required=True, metavar="FOLDER", help="where the files go")
    add("--title", default=homework.TITLE, help="the heading of each sheet")
    add("--paper", choices=homework.PAPERS, default=homework.PAPERS[0], type=str.lower)
    add("--two-sided", action="store_true", help="start each student on a fresh leaf")
    add("--latex", action="store_true", help="also write sheets.tex and solutions.tex")


def _homework(arguments: argparse.Namespace) -> homework.Homework:
    kinds, students = arguments.exercises.lower().replace(",", " ").split(), arguments.students
    if arguments.names:
        with within(str(arguments.names)):
            data = read_bytes(arguments.names, MOST_BYTES)
            students = homework.read_names(data.decode(encoding_of(data), "replace"))
    return homework.Homework(
        tuple(KINDS if kinds == ["all"] else kinds),
        students,
        homework.fresh_seed() if arguments.seed is None else arguments.seed,
        arguments.title,
        arguments.paper,
        arguments.two_sided,
    )


def _with_progress(steps: Generator[float, None, dict[Path, bytes]]) -> dict[Path, bytes]:
    shown, is_watched = None, sys.stderr.isatty()
    try:
        while True:
            if (share := next(steps)) != shown and is_watched:
                print(f"{(shown := share):4.0%}", end="\r", file=sys.stderr)
    except StopIteration as end:
        return dict(end.value)


def run(arguments: argparse.Namespace) -> None:
    work = _homework(arguments)  # bad input is refused before Qt is loaded
    from gui.lessons.homework import writing
    from gui.lessons.solution_tree import SolutionTree
    from gui.look.headless import start_qt

    start_qt()
    gc.set_threshold(YOUNG_OBJECTS)
    atexit.register(gc.freeze)  # or all that is cached would be searched for garbage on the way out
    if warning := writing.unprintable(work):
        print(f"banditscope: {warning}", file=sys.stderr)
    steps = writing.homework_files(work, arguments.output, arguments.latex, SolutionTree())
    write_together(_with_progress(steps))
    files = listed(writing.file_names(arguments.latex))
    print(f"{counted(work.size, 'sheet')}, with seed {work.seed}: {files} in {arguments.output}")
