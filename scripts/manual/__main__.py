"""Rewrite the manual's pictures from the real window, and its generated pages."""

import time

from PIL import Image
from PySide6.QtWidgets import QApplication

from gui.files.film import palette_of, to_pillow
from gui.lessons.homework.dialog import open_homework
from gui.look.theme import theme
from gui.shell.main_window import MainWindow
from model.paths import MANUAL
from scripts.manual.authoring import authoring_pictures
from scripts.manual.pages import generated
from scripts.manual.room import room_picture

PICTURES = MANUAL / "pictures"


def _grab(window: MainWindow) -> Image.Image:
    def busy() -> bool:
        bench = window.bench()
        return bool(
            bench.player.busy
            or bench.player.status
            or (bench.comparing and bench.compare.jobs.running)
        )

    quiet = 0
    while quiet < 3:
        QApplication.processEvents()
        quiet = 0 if busy() else quiet + 1
        time.sleep(0.01)
    return to_pillow(window.grab().toImage())


def _animation(window: MainWindow) -> None:
    """A few rounds with their reels, and then the rest of the run at speed."""
    player, stage = window.main.player, window.main.play.arms_view
    frames = []
    for t in (*range(28, 32), *range(35, 201, 5)):
        player.seek(t)
        for spin in (0.1, 0.25, 0.45, 0.65, 0.85, 1.0) if t < 32 else (1.0,):
            stage.show_spin(spin)
            pause = 2500 if t == 200 else 1100 if t < 32 and spin == 1 else 90
            frames.append((_grab(window), pause))
    palette = palette_of([frame for frame, _ in frames[::4]])
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame, _ in frames
    )
    pauses = [pause for _, pause in frames]
    first.save(PICTURES / "play.gif", save_all=True, append_images=rest, duration=pauses, loop=0)


def _homework(window: MainWindow) -> None:
    dialog = open_homework(window)
    dialog.resize(1100, 760)
    dialog.seed.setText("7")
    dialog.title.setText("Bandits, week 2")
    while dialog.typesetter.running:
        QApplication.processEvents()
    to_pillow(dialog.grab().toImage()).save(PICTURES / "homework.png", optimize=True)
    dialog.reject()


def _figure(window: MainWindow) -> None:
    window.exporter.save_panel(window.main.compare.curves_card)
    dialog = QApplication.activeModalWidget()
    assert dialog is not None
    dialog.resize(1000, 470)
    QApplication.processEvents()
    to_pillow(dialog.grab().toImage()).save(PICTURES / "figure.png", optimize=True)
    dialog.close()


def main() -> None:
    QApplication([])
    window = MainWindow()
    window.showNormal()
    window.resize(1280, 800)
    _grab(window)
    _animation(window)
    window.file_actions.open_preset("epsilon-schedules")
    _grab(window).save(PICTURES / "compare.png", optimize=True)
    _figure(window)
    screen = window.go_to_lessons()
    screen.open_lesson("ucb")
    screen.reader.go_to(1)
    theme.calm = True  # so that the answer is there at once
    screen.turn(True)
    _grab(window).save(PICTURES / "lesson.png", optimize=True)
    _homework(window)
    authoring_pictures(window)
    room_picture(window)
    for name, text in generated(window).items():
        (MANUAL / name).write_text(text, "utf-8")
    window.close()
    window.warmup.stop(wait=None)


if __name__ == "__main__":
    main()
