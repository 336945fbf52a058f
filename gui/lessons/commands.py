"""The Lessons menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gui.look.preferences import Preferences
from gui.widgets.actions import Command

if TYPE_CHECKING:
    from gui.lessons.screen import LessonsScreen

FOR_LECTURERS = "Lessons/For lecturers"
# What these commands of the workbench do while the stage has its place.
ON_STAGE: "dict[str, Callable[[LessonsScreen], object]]" = {
    "Step": lambda s: s.turn(True),
    "Step back": lambda s: s.turn(False),
    "New luck": lambda s: s.reader.stage.feed.new_luck(),
    "Always show intervals": lambda s: s.reader.stage.feed.toggle("marks", "intervals", "own"),
    "Policies side by side": lambda s: s.reader.stage.feed.toggle_beside(),
    "Median and spread": lambda s: s.reader.stage.feed.toggle("median", "instead", "no"),
    "Logarithmic x axis": lambda s: s.reader.stage.feed.toggle("log_x"),
    "Logarithmic y axis": lambda s: s.reader.stage.feed.toggle("log_y"),
    "Theory lines": lambda s: s.reader.stage.feed.toggle("theory"),
}


def shows_corrections() -> bool:
    return Preferences().text("corrections") != "false"


def shared_with_stage(
    commands: list[Command], screen: "Callable[[], LessonsScreen]", in_lessons: Callable[[], bool]
) -> list[Command]:
    def is_taken(command: Command) -> bool:
        if not in_lessons():
            return False
        if screen().in_room:
            return command.text in ("Step", "Step back")
        starts = command.text == "Step" and screen().currentWidget() is screen().contents
        return starts or screen().on_stage

    def act(command: Command) -> object:
        return ON_STAGE[command.text](screen()) if is_taken(command) else command.act()

    def enabled(command: Command) -> bool:
        return is_taken(command) or command.enabled is None or command.enabled()

    return [
        replace(each, act=partial(act, each), enabled=partial(enabled, each))
        if each.text in ON_STAGE
        else each
        for each in commands
    ]


def lesson_commands(
    screen: "Callable[[], LessonsScreen]", on_stage: Callable[[], bool], reading: Callable[[], bool]
) -> list[Command]:
    """`screen()` goes to the Lessons screen, making it first if need be."""

    def command(
        text: str,
        keys: str,
        act: "Callable[[LessonsScreen], object]",
        group: bool = False,
        when: Callable[[], bool] | None = None,
        menu: str = "Lessons",
    ) -> Command:
        return Command(menu, text, keys, lambda: act(screen()), None, when, group)

    inside = partial(command, menu="Lessons/In a lesson", when=reading)
    lecturing = partial(command, menu=FOR_LECTURERS)
    return [
        command("All lessons", "Ctrl+L", lambda s: s.show_contents()),
        command("Practice", "Ctrl+Shift+P", lambda s: s.show_practice()),
        command("Glossary", "Ctrl+Shift+G", lambda s: s.toggle_glossary()),
        command("Open a lesson or a course…", "Ctrl+Shift+O", lambda s: s.choose_file(), True),
        command("Reset progress…", "", lambda s: s.reset_progress()),
        inside("Skip to the next step", "Ctrl+PgDown", lambda s: s.skip(True), True),
        inside("Skip to the previous step", "Ctrl+PgUp", lambda s: s.skip(False)),
        inside("Reset the step", "Ctrl+Shift+R", lambda s: s.reset_step()),
        inside("Experiment, or come back", "Ctrl+Shift+X", lambda s: s.toggle_experiment()),
        inside("Pen", "W", lambda s: s.toggle_tool("pen"), True, when=on_stage),
        inside("Spotlight", "Q", lambda s: s.toggle_tool("spotlight"), when=on_stage),
        lecturing("Set homework…", "Ctrl+Shift+H", lambda s: s.set_homework()),
        lecturing("The room plays", "Ctrl+Shift+Y", lambda s: s.show_room()),
        lecturing("Save as slides…", "", lambda s: s.save_slides()),
        Command(
            FOR_LECTURERS,
            "Show corrections to the lecture",
            "",
            lambda: screen().toggle_corrections(),
            shows_corrections,
        ),
    ]
