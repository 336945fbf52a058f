"""The picture of a room's results. Its players are simulated, each with habits of its own."""

import time
from collections import Counter

import numpy as np
from PySide6.QtWidgets import QApplication

from gui.files.film import to_pillow
from gui.shell.main_window import MainWindow
from model.lessons.room.challenge import DEALS, Challenge
from model.lessons.room.shelf import Collection
from model.paths import MANUAL
from tests.rooms import challenge, code


def _game(made: Challenge, ticket: int, random: np.random.Generator) -> str:
    whim, hope = random.choice([0, 0.05, 0.2, 0.4]), random.choice([-0.2, 0, 0.3, 1])
    (wins, pulls), arms = np.zeros((2, made.scenario.machines.arms)), []
    for paying in made.rewards[ticket % DEALS]:
        liking = (wins + 1) / (pulls + 2) + hope / np.sqrt(pulls + 1)
        arm = np.argmax(random.random(len(wins)) + 1e6 * liking * (random.random() >= whim))
        wins[arm], pulls[arm] = wins[arm] + paying[arm], pulls[arm] + 1
        arms.append(arm)
    return code(made, ticket, arms)


def room_picture(window: MainWindow) -> None:
    made, random, screen = challenge(), np.random.default_rng(1), window.go_to_lessons()
    screen.show_room()
    desk = screen.room.desk
    desk.collections[made.id] = Collection(made, Counter(_game(made, n, random) for n in range(84)))
    desk.choose(made.id)
    screen.room.turn(True)
    while not desk.showing.results:
        QApplication.processEvents()
        time.sleep(0.01)
    to_pillow(window.grab().toImage()).save(MANUAL / "pictures" / "room.png", optimize=True)
