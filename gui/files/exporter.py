"""The export commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gui.files.figure_dialog import FigureDialog, as_last_time
from gui.files.figures import KINDS, Figure, as_png
from gui.files.range_dialog import RangeDialog
from gui.files.timeline_figure import TimelineFigure
from gui.widgets import file_dialogs
from gui.widgets.actions import Command
from gui.widgets.cards import Card
from gui.widgets.dialogs import tell
from gui.widgets.panels import Panels
from gui.widgets.saving import save_files
from gui.widgets.waiting import step_through, wait_for
from gui.workbench.workbench import Workbench
from model.errors import Cancelled, InputError
from model.files import handouts, tables
from model.files.caption import caption
from model.parameters import Flag, Number, Values
from model.run.round_table import RoundTable

MENU = "File/Export"


class Exporter(QObject):
    said = Signal(str)

    def __init__(self, window: QWidget, panels: Panels, bench: Callable[[], Workbench]) -> None:
        super().__init__(window)
        self._window, self._panels, self._bench = window, panels, bench

    def _save(
        self, name: str, kinds: dict[str, str], write: Callable[[Path], None], remark: str = ""
    ) -> bool:
        title = self._bench().document.scenario.title
        path = file_dialogs.to_save(self._window, f"Export: {name}", f"{title} {name}", kinds)
        if path is None:
            return False
        try:
            write(path)
        except Cancelled:
            return False
        except InputError as error:
            tell(self._window, "Cannot export", str(error))
            return False
        self.said.emit(f"Saved {path.name}.{remark}")
        return True

    def _caption(self) -> str:
        bench = self._bench()
        scenario, scene = bench.document.scenario, bench.document.scene
        if not (bench.comparing and scene.plot == "sweep"):
            scenario = replace(scenario, sweep=None)
        return caption(scenario, None if bench.comparing else scene.run, scene.hidden)

    def _figure(self, card: Card) -> Figure:
        assert card.drawing is not None
        of_scenario = self._bench().isAncestorOf(card)  # and not one of a lesson's pictures
        return Figure(card.drawing, card.caption(), self._caption() if of_scenario else "")

    def _save_figure(self, name: str, figure: Figure) -> bool:
        def write(path: Path) -> None:
            if path.suffix.lower() == ".png":  # which is slow to compress
                image = figure.image()
                data = wait_for(self._window, "Saving the picture…", lambda _: as_png(image))
                save_files(self._window, {path: data})
            else:
                figure.save(path)

        return self._save(name, KINDS, write)

    def _copy(self, figure: Figure) -> None:
        QApplication.clipboard().setImage(figure.image())
        self.said.emit("Copied as a picture.")

    def _offer(self, name: str, figure: Figure) -> None:
        self._bench().player.set_playing(False)  # so that what is saved is what was previewed
        FigureDialog(self._window, figure, partial(self._save_figure, name), self._copy).open()

    def save_panel(self, card: Card) -> None:
        if card.drawing:
            self._offer(card.name, self._figure(card))

    def copy_panel(self, card: Card) -> None:
        if card.drawing:
            self._copy(as_last_time(self._figure(card)))

    def _has_pulls(self) -> bool:
        frame = self._bench().player.frame
        return frame is not None and frame.end > 0 and min(r.computed for r in frame.runs) > 0

    def save_timeline(self) -> None:
        """The rounds played so far, or before the first, all that are ready."""
        frame = self._bench().player.frame
        assert frame is not None
        ready = min([frame.end, *(run.computed for run in frame.runs if not run.finished)])
        rounds = frame.played + frame.beyond or ready
        drawing = TimelineFigure(frame, rounds)
        self._offer("timeline", Figure(drawing, "Each policy's pulls", self._caption()))

    def _has_rounds(self) -> bool:
        frame = self._bench().player.frame
        return frame is not None and frame.end > 0

    def _rounds(self) -> range:
        return self._bench().play.rounds.copied_rounds() or range(
            1, min(10, self._bench().player.end) + 1
        )

    def save_rounds(self) -> None:
        frame = self._bench().player.frame
        assert frame is not None
        table, last = RoundTable(frame.run, frame.hidden), min(frame.end, frame.run.length)
        extras = [
            *(
                Flag(name, f"Leave “{name}” blank", "For an exercise.", False)
                for name in table.headings[1:]
            ),
            Number(
                "filled", "Solved", "Rows at the top that stay filled in.", 0, low=0, whole=True
            ),
        ]

        def export(values: Values) -> bool:
            blank = [name for name in table.headings[1:] if values[name]]

            def write(path: Path) -> None:
                if (suffix := path.suffix.lower()) not in handouts.FORMATS:
                    raise InputError("a table's name must end in .csv, .md or .tex.", str(path))
                steps = handouts.gathered(table, values["first"], values["last"])
                rows = step_through(self._window, "Playing the rounds…", steps)
                parts = table.headings, rows, suffix, blank, values["filled"]
                self._write_table(path, lambda: handouts.handout(*parts))

            return self._save(
                "rounds", {suffix: kind[0] for suffix, kind in handouts.FORMATS.items()}, write
            )

        RangeDialog(
            self._window, "Export the table of rounds", self._rounds(), last, extras, export
        ).open()

    def _write_table(self, path: Path, text: Callable[[], str]) -> None:
        tables.write(path, wait_for(self._window, "Writing the table…", lambda _: text()))

    def save_film(self) -> None:
        from gui.files import film  # here, to keep Pillow out of the start-up

        frame, measure = self._bench().player.frame, self._bench().document.scene.plot
        assert frame is not None
        pace = Number("pace", "Frames/s", "Frames a second.", 4.0, low=0.2, high=50)

        def export(values: Values) -> bool:
            rounds = range(values["first"], values["last"] + 1)
            write = partial(film.save_gif, self._window, frame, measure, rounds, values["pace"])
            some = f" It shows {film.MOST_FRAMES} of the {len(rounds):,} rounds, evenly spaced."
            remark = some if len(rounds) > film.MOST_FRAMES else ""
            return self._save("animation", {".gif": "GIF"}, write, remark)

        RangeDialog(
            self._window, "Export an animation", self._rounds(), frame.end, [pace], export
        ).open()

    def save_pages(self) -> None:
        from gui.files import film

        frame, measure = self._bench().player.frame, self._bench().document.scene.plot
        assert frame is not None

        def export(values: Values) -> bool:
            rounds = range(values["first"], values["last"] + 1)
            film.check_pages(rounds)
            words = caption(replace(frame.scenario, sweep=None), frame.run.index, frame.hidden)
            write = partial(film.save_pages, self._window, frame, measure, rounds, words)
            return self._save("rounds", {".pdf": "PDF"}, write)

        rounds = self._rounds()[-film.MOST_PAGES :]
        RangeDialog(
            self._window, "Export a page for each round", rounds, frame.end, [], export
        ).open()

    def _has_results(self) -> bool:
        bench = self._bench()
        return bench.comparing and not bench.document.hides_means and bench.compare.jobs.complete

    def save_results(self, name: str) -> None:
        jobs, scene = self._bench().compare.jobs, self._bench().document.scene
        assert jobs.outcome is not None
        axis = jobs.outcome.scenario.sweep
        if name == "summary":
            text = partial(tables.summary, jobs.outcome.results)
        elif scene.plot == "sweep" and jobs.swept and axis:
            text = partial(tables.sweep, jobs.swept.curves, axis.measure)
        else:
            text = partial(tables.curves, jobs.outcome.scenario, jobs.outcome.results)
        self._save(name, {".csv": "CSV"}, lambda path: self._write_table(path, text))

    def commands(self) -> list[Command]:
        choose = self._panels.choose
        return [
            Command(MENU, "A panel as a figure…", "Ctrl+E", lambda: choose(self.save_panel)),
            Command(
                MENU, "Copy a panel as a picture…", "Ctrl+Shift+C", lambda: choose(self.copy_panel)
            ),
            Command(
                MENU,
                "The timeline as a figure…",
                "",
                self.save_timeline,
                enabled=self._has_pulls,
            ),
            Command(
                MENU,
                "The table of rounds…",
                "Ctrl+Shift+E",
                self.save_rounds,
                enabled=self._has_rounds,
                starts_group=True,
            ),
            Command(
                MENU, "Rounds as an animation…", "Ctrl+G", self.save_film, enabled=self._has_rounds
            ),
            Command(MENU, "Rounds as PDF pages…", "", self.save_pages, enabled=self._has_rounds),
            Command(
                MENU,
                "Compare's curves…",
                "",
                lambda: self.save_results("curves"),
                enabled=self._has_results,
                starts_group=True,
            ),
            Command(
                MENU,
                "Compare's summary…",
                "",
                lambda: self.save_results("summary"),
                enabled=self._has_results,
            ),
        ]
