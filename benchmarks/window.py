"""The window at 1920 × 1080, in milliseconds. It needs a display of that size, such as Xvfb.

A frame is the time from an input or a timer's tick until everything has been painted. For twice
the pixel density, give it a display of 3840 × 2160 and QT_SCALE_FACTOR=2.
"""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtWidgets import QApplication

from benchmarks.spells import Spell, spell
from benchmarks.timing import Figures, compile_everything, seconds
from gui.document.player import SPEEDS
from gui.files.figures import KINDS, Figure
from gui.files.film import save_gif
from gui.shell.collector import Collector
from gui.shell.main_window import MainWindow
from gui.widgets.controls import Slider
from model import presets
from model.lessons.catalogue import lessons
from model.lessons.slides import Slide
from model.scenario import Scenario
from model.scenario.scene import Scene
from model.scenario.specs import BanditSpec, PolicySpec

FRAMES = 240
FRAMES_A_SLIDE = 20
timed = partial(seconds, clock=time.perf_counter)


def _paint() -> None:
    QApplication.processEvents()
    QApplication.sendPostedEvents()  # the painting that is now due, but not the next frame's tick


def _frame_of(act: Callable[[], object]) -> Spell:
    """With no timers, whose own frames would be counted with this one."""
    return spell(lambda: (act(), QApplication.sendPostedEvents(), QApplication.sendPostedEvents()))


def _until(done: Callable[[], object]) -> list[Spell]:
    """Runs the window meanwhile, and returns how long each spell of work held it up."""
    spells = []
    while True:
        spells.append(spell(_paint))
        if done():
            return [each for each in spells if each.cpu > 0.3]
        time.sleep(0.001)


def _until_dragged(move: Callable[[int], object], moves: int = FRAMES) -> list[Spell]:
    """A move every 16 ms, as from a mouse, with whatever else the window does between them."""
    spells = []
    for number in range(moves):
        end = time.perf_counter() + 0.016
        spells.append(_frame_of(partial(move, number)))
        spells += _until(lambda end=end: time.perf_counter() > end)
    return spells


def _spread(frames: list[Spell]) -> dict[str, float | None]:
    (wall, cpu), (high, high_cpu) = np.percentile(frames, (50, 99), axis=0).tolist()
    return {"median": wall, "99th percentile": high, "CPU median": cpu, "CPU 99th": high_cpu}


def _random_arms(arms: int, rounds: int) -> Scenario:
    bandit = BanditSpec("bernoulli", {"means": np.random.default_rng(arms).random(arms).round(2)})
    specs = tuple(map(PolicySpec, ("ucb", "epsilon-greedy", "greedy")))
    return Scenario(bandit, specs, rounds=rounds)


class Bench:
    def __init__(self) -> None:
        self.window = MainWindow()
        self.window.setGeometry(0, 0, 1920, 1080)
        self.window.show()
        self.main, self.player = self.window.main, self.window.main.player

    def open(self, scenario: Scenario, policy: int = 0) -> None:
        """Until every round is computed."""
        self.main.document.open(scenario, Scene(round=scenario.rounds, policy=policy))
        _until(lambda: not self.player.busy)

    def spells(self, act: Callable[[int], object], count: int) -> list[Spell]:
        def frame(number: int) -> None:
            act(number)
            _paint()

        return [spell(partial(frame, number)) for number in range(count)]

    def frames(self, act: Callable[[int], object]) -> dict[str, float | None]:
        return _spread(self.spells(act, FRAMES))

    def seeking(self) -> dict[str, float | None]:
        places = np.random.default_rng(1).integers(1, self.player.end + 1, FRAMES).tolist()
        return self.frames(lambda number: self.player.seek(places[number]))

    def playing(self, speed: float) -> dict[str, float | None]:
        self.player.restart()
        self.player.set_speed(SPEEDS.index(speed))
        self.player.set_playing(True)
        end = time.perf_counter() + 3
        frames = _until(lambda: time.perf_counter() > end or not self.player.playing)
        self.player.set_playing(False)
        return _spread(frames)

    def settled(self) -> None:
        _until(lambda: not self.main.compare.jobs.running)


def _play(bench: Bench) -> Figures:
    figures: Figures = {}
    bench.open(presets.load(presets.FIRST))
    figures["three machines, reels spinning"] = bench.playing(2)
    figures["three machines, 60 rounds/s"] = bench.playing(60)
    slider = bench.main.setup.bandit_form.fields["means"].fields[0].slider
    figures["three machines, dragging a mean"] = bench.frames(lambda n: slider.setValue(n % 100))
    for arms, rounds in ((2, 1000), (10, 1_000_000), (100, 100_000), (3000, 10_000)):
        bench.open(_random_arms(arms, rounds))
        figures[f"{arms:,} arms, {rounds:,} rounds, seeking"] = bench.seeking()
        figures[f"{arms:,} arms, {rounds:,} rounds, playing"] = bench.playing(500)
    bench.window.resize(1440, 900)
    bench.open(_random_arms(10, 1_000_000))
    figures["10 arms, 1,000,000 rounds, seeking at 1440 × 900"] = bench.seeking()
    figures["10 arms, 1,000,000 rounds, playing at 1440 × 900"] = bench.playing(500)
    bench.window.resize(1920, 1080)
    for name in ("bayesian", "experts", "news-site", "linear", "drifting", "optimists"):
        bench.open(presets.load(name))
        figures[f"`{name}`, seeking"] = bench.seeking()
    bench.open(presets.load("shared-theta"))
    figures["`shared-theta`, playing"] = bench.playing(60)
    return figures


def _compare(bench: Bench) -> Figures:
    figures: Figures = {}
    bench.window.document.open(presets.load("testbed"), Scene(screen="compare", plot="reward"))
    bench.settled()
    screen, setup = bench.main.compare, bench.main.setup
    figures["Compare, the testbed's plot repainted"] = bench.frames(
        lambda _: screen.curves.view.viewport().update()
    )
    for name, field in (
        ("ε", setup.cards[0].form.fields["epsilon"]),
        ("σ", setup.bandit_form.fields["sd"].inner),
    ):

        def redraw(place: int, slider: object = field.slider) -> None:
            slider.setValue(place)
            bench.settled()

        figures[f"the testbed redrawn after a move of {name}"] = _spread(
            [spell(partial(redraw, n)) for n in range(11, 41)]
        )
    slider = setup.cards[0].form.fields["epsilon"].slider
    figures["Compare, dragging ε"] = _spread(
        _until_dragged(lambda number: slider.setValue(10 + number % 40))
    )
    bench.settled()
    long = replace(presets.load("epsilon-schedules"), runs=100_000)
    bench.window.document.open(long, Scene(screen="compare"))
    _paint()
    end = time.perf_counter() + 5
    figures["Compare, during a long job"] = _spread(_until(lambda: time.perf_counter() > end))
    figures["Cancel, until its threads have ended"] = 1000 * timed(screen.jobs.stop)
    return figures


def _slides(bench: Bench) -> Iterator[Slide]:
    """Present every slide of every lesson, and wait for its runs."""
    screen = bench.window.go_to_lessons()
    reader, stage, seen = screen.reader, screen.reader.stage, None
    screen.set_presenting(True)
    for name in lessons():
        screen.open_lesson(name)
        while screen.reading and reader.lesson.id == name:
            if reader.slide is not seen:
                seen = reader.slide
                _until(lambda: stage.shown().ready and not stage.feed.many.busy)
                yield seen
            screen.turn(True)
    screen.set_presenting(False)
    bench.window.go_to("play")


def _lessons(bench: Bench) -> Figures:
    """Each picture of the stage on every slide that has it, drawn whole as while it glides."""
    stage, frames = bench.window.go_to_lessons().reader.stage, defaultdict[str, list[Spell]](list)
    for slide in _slides(bench):
        frames[slide.page.picture] += [_frame_of(stage.refresh) for _ in range(FRAMES_A_SLIDE)]
    return {f"the stage's `{name}`": _spread(own) for name, own in frames.items()}


def _move(slider: Slider, places: Iterator[int], _: int) -> None:
    slider.setValue(next(places))


def _dials(bench: Bench) -> Figures:
    """On a picture's first slide, each of its sliders is dragged from end to end and back."""
    bar, figures = bench.window.go_to_lessons().reader.bar, {}
    for slide in _slides(bench):
        if (label := f"dragging the dials of `{slide.page.picture}`") in figures:
            continue
        bar.show()
        bar.settings.setChecked(True)
        _paint()
        frames = []
        for slider in [each for each in bar.form.findChildren(Slider) if each.isVisible()]:
            places = np.linspace(slider.minimum(), slider.maximum(), FRAMES // 6).round()
            there_and_back = [*map(int, places), *map(int, places[::-1]), slider.value()]
            moves = iter(there_and_back)
            frames += _until_dragged(partial(_move, slider, moves), len(there_and_back))
        if frames:
            figures[label] = _spread([each for each in frames if each.cpu > 0.3])
    return figures


def _exports(bench: Bench, folder: Path) -> Figures:
    bench.open(presets.load(presets.FIRST))
    figure = Figure(bench.main.play.arms_view)
    figures: Figures = {
        f"export as {suffix}": 1000 * timed(partial(figure.save, folder / f"a{suffix}"))
        for suffix in KINDS
    }
    film = partial(
        save_gif, bench.window, bench.player.frame, "regret", range(1, 101), 4, folder / "a.gif"
    )
    figures["export 100 rounds as .gif"] = 1000 * timed(film)
    return figures


def measure() -> Figures:
    compile_everything()
    sys.setswitchinterval(0.0005)  # as the app does
    Collector(QApplication([]))
    bench, idle = Bench(), time.perf_counter() + 3
    bench.open(presets.load(presets.FIRST))
    _until(lambda: time.perf_counter() > idle)
    ready = 1000 * timed(partial(bench.open, _random_arms(10, 1_000_000)))
    megabytes = psutil.Process().memory_info().rss / 1e6
    figures = _play(bench) | _compare(bench) | _lessons(bench) | _dials(bench)
    figures["a fixed loop of Python, to show the machine's own unevenness"] = _spread(
        [spell(lambda: [str(n / 7) for n in range(12_000)]) for _ in range(3 * FRAMES)]
    )
    with tempfile.TemporaryDirectory() as folder:
        figures |= _exports(bench, Path(folder))
    figures["3 policies × 10 arms × 1,000,000 rounds, until ready"] = ready
    figures["the app's memory then, in MB"] = megabytes
    bench.main.stop()
    return figures
