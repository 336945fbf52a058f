"""The commands for the theme, the text size and presenting."""

from gui.look.appearance import Appearance
from gui.look.theme import theme
from gui.widgets.actions import Command


def appearance_commands(appearance: Appearance) -> list[Command]:
    return [
        Command(
            "View/Appearance",
            "Dark theme",
            "Ctrl+D",
            lambda: appearance.set_dark(not appearance.dark),
            lambda: appearance.dark,
        ),
        Command(
            "View/Appearance", "Larger text", "Ctrl++ Ctrl+=", lambda: appearance.resize_text(1)
        ),
        Command("View/Appearance", "Smaller text", "Ctrl+-", lambda: appearance.resize_text(-1)),
        Command("View/Appearance", "Usual text size", "Ctrl+0", lambda: appearance.resize_text(0)),
        Command(
            "View/Appearance",
            "Reduce motion",
            "Shift+M",
            appearance.toggle_motion,
            lambda: theme.calm,
        ),
        Command(
            "View",
            "Present",
            "F5 F11",
            lambda: appearance.present(not appearance.presenting),
            lambda: appearance.presenting,
            starts_group=True,
        ),
        Command("View", "Present on a chosen screen…", "Shift+F5", appearance.choose_display),
        Command("View", "Blank the screen", "B .", appearance.toggle_blank),
    ]
