"""`banditscope compare`: many runs, or the scenario's sweep."""

import argparse
import json
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cli.shared import SCENARIO_HELP, load_scenario, print_table, whole_number
from model import comparison
from model.comparison import summary, sweep
from model.comparison.results import Result
from model.errors import InputError, within
from model.files import tables
from model.files.disk import check_writable
from model.files.scenario_file import SUFFIXES
from model.notation import counted, short
from model.scenario import Scenario
from model.simulation import linking

ANSWER_KEYS = ("error_share", "stop_mean", "stop_se", "stop_median", "sure_share")
FIGURE_SUFFIXES = (".png", ".svg", ".pdf")
MANY_PULLS = 100_000_000  # for more, compiling is quicker than a package's portable code


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scenario", metavar="SCENARIO", help=SCENARIO_HELP)
    add("--threads", type=whole_number(256), metavar="N", help="how many (one a core)")
    add("--json", action="store_true", help="print JSON, with every run's regret")
    add("--curves", type=Path, metavar="FILE.csv", help="write the curves")
    add("--figure", type=Path, metavar="FILE", help="draw the regret plot as PNG, SVG or PDF")
    add("--sweep", action="store_true", help="write the sweep to --curves and --figure instead")


@contextmanager
def _progress(job: comparison.Job) -> Iterator[None]:
    """On a terminal, keep a line of progress on stderr."""
    done = threading.Event()

    def report() -> None:
        while not done.wait(0.25):
            print(f"\r{job.describe():60}", end="", file=sys.stderr, flush=True)
        print(f"\r{'':60}\r", end="", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=report)
    if sys.stderr.isatty():
        reporter.start()
    try:
        yield
    finally:
        done.set()
        if reporter.ident:
            reporter.join()


@contextmanager
def _playing(arguments: argparse.Namespace, pulls: int) -> Iterator[comparison.Job]:
    job = comparison.Job(arguments.threads)
    job.total = pulls
    if pulls > MANY_PULLS:
        linking.insist_on_tuned_code()
    with _progress(job), within(arguments.scenario):
        yield job


def _print_summary(scenario: Scenario, results: list[Result]) -> None:
    print(
        f"{scenario.title}: {counted(scenario.runs, 'run')} of {counted(scenario.rounds, 'round')}"
    )
    regret = f"Regret against {scenario.machines.benchmark.value}"
    print("Each run ends by naming an arm\n" if scenario.identifies else f"{regret}\n")
    print_table([list(summary.columns(scenario)), *(row.cells for row in summary.rows(results))])
    print(f"\n{summary.caption(scenario, results)}", flush=True)


def _print_sweep(scenario: Scenario, curves: list[sweep.SweepCurve]) -> None:
    if scenario.sweep:
        print(f"\nSweep: {sweep.measure_name(scenario, scenario.sweep).lower()}\n")
        rows = [[sweep.axis_name(scenario, scenario.sweep), *(curve.label for curve in curves)]]
        columns = [dict(zip(each.values, map(short, each.means), strict=True)) for each in curves]
        for value in scenario.sweep.values:
            rows.append([short(value), *(column.get(value, "") for column in columns)])
        print_table(rows)
        if best := summary.best_values(curves):
            print(f"\n{best}")


def _json(scenario: Scenario, results: list[Result], curves: list[sweep.SweepCurve]) -> str:
    policies = [
        {
            "label": result.label,
            "kind": result.kind,
            "regret_mean": result.mean,
            "regret_se": result.se,
            "regret_median": result.median,
            "stuck_share": result.stuck_share,
            "pulls_mean": result.pulls_mean.tolist(),
            "regret_by_run": result.regret_by_run.tolist(),
        }
        | {key: getattr(result.answers, key) for key in ANSWER_KEYS if result.answers}
        for result in results
    ]
    output: dict[str, Any] = {"policies": policies}
    if scenario.sweep:
        swept = [
            {
                "label": curve.label,
                "values": curve.values.tolist(),
                "mean": curve.means.tolist(),
                "se": None if curve.errors is None else curve.errors.tolist(),
                "best": None if curve.best is None else float(curve.values[curve.best]),
            }
            for curve in curves
        ]
        output["sweep"] = scenario.sweep.table | {
            "values": scenario.sweep.values,
            "policies": swept,
        }
    return json.dumps(output, ensure_ascii=False)


def run(arguments: argparse.Namespace) -> None:
    scenario, figure = load_scenario(arguments.scenario), arguments.figure
    if figure and figure.suffix.lower() not in FIGURE_SUFFIXES:
        raise InputError("a figure's name must end in .png, .svg or .pdf.", str(figure))
    if arguments.sweep and not scenario.sweep:
        raise InputError("has no [sweep]. Add one, or leave out --sweep.", arguments.scenario)
    for path in filter(None, (figure, arguments.curves)):
        if path.suffix.lower() in SUFFIXES or path.resolve() == Path(arguments.scenario).resolve():
            raise InputError("is the name of a scenario. End it in .csv instead.", str(path))
        check_writable(path)  # now, and not after an hour of runs
    for note in comparison.notes(scenario):
        print(f"banditscope: {note}", file=sys.stderr)
    writes, curves = bool(figure or arguments.curves), []
    with _playing(arguments, comparison.pulls_in(scenario)) as job:
        results = deque(comparison.stream(scenario, job, writes, every=None), maxlen=1)[0]
    # A sweep takes many times as long. Files come first, or a closed pipe would lose them.
    prints_early = not (writes or arguments.json)
    if prints_early:
        _print_summary(scenario, results)
    if scenario.sweep:
        with _playing(arguments, sweep.pulls_in(scenario)) as job:
            curves = deque(sweep.stream(scenario, scenario.sweep, job), maxlen=1)[0]
    swept = scenario.sweep if arguments.sweep else None
    if arguments.curves:
        text = tables.sweep(curves, swept.measure) if swept else tables.curves(scenario, results)
        tables.write(arguments.curves, text)
    if figure:
        from gui.files.compare_figure import save_figure

        save_figure(figure, scenario, results, curves if swept else None)
    if arguments.json:
        print(_json(scenario, results, curves))
        return
    if not prints_early:
        _print_summary(scenario, results)
    _print_sweep(scenario, curves)
