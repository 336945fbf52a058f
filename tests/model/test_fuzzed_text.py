"""Whatever is typed, pasted or saved gives a result or an InputError, and nothing else."""

import math
import os
import tomllib
from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from model import presets
from model.editing import history
from model.errors import InputError
from model.files import scenario_file
from model.lessons import arithmetic, course_file, lesson_file
from model.lessons.room import codes, shelf
from model.lessons.room.entries import sort_out
from model.lessons.routes import whole_route
from model.lessons.slides import slides_of
from model.lessons.text import spoken
from model.paths import RESOURCES
from tests.rooms import challenge, code

FUZZ = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "40")),
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
NUMBERS = [*"0123", "0.5", "0,5", "-1", "1e999", "1e-999", "9" * 400, "9" * 5000, "²", "٣", "nan"]
ODD_VALUES = st.recursive(
    st.sampled_from([0, -1, 2, 10**30, 0.5, math.inf, math.nan, True, "", "1", "arm 2", "$", "ucb"])
    | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["at", "text", "kind", "x"]), inner, max_size=2)
    ),
    max_leaves=4,
)
COURSE = """
title = "Week 3"
route = "slides"

[chapters]
One = ["ucb", "mine"]

[lesson.mine]
title = "Mine"

[[lesson.mine.step]]
title = "Which?"
text = "Take $n = 3$."
choices = ["This", "That"]
answer = 2
"""


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=1), max_size=16).map("".join)


def slipped(text, data):
    place, lost = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 6))
    slip = data.draw(st.text(max_size=3) | st.sampled_from([*"\"'[]{}=.\\$\n", *NUMBERS]))
    return text[:place] + slip + text[place + lost :]


@FUZZ
@given(
    made_of(*NUMBERS, *"(),;:=\t\n -", ", ", "A1", "R1", "A_2", "arm", "reward", "t", "red", "%")
    | st.lists(st.lists(st.sampled_from([*NUMBERS, "", "red", "arm"]), max_size=4), max_size=4).map(
        lambda rows: "\n".join(map("\t".join, rows))
    ),
    st.booleans(),
)
@example("(1, 0), (2, 1e13)", False)
@example("0\t0\t0\t1e999", False)
def test_a_pasted_history_gives_a_scenario_that_reopens(text, known):
    scenario = presets.load("three-machines")
    try:
        read, _ = history.add_text(
            scenario if known else history.without_true_means(scenario), text
        )
    except InputError as error:
        assert error.reason
    else:
        assert scenario_file.loads(scenario_file.dumps(read)).history == read.history


@FUZZ
@given(made_of(*NUMBERS, *"+-*/^(),. √%=e", "sqrt(", "ln(", "exp(", "min(", "pi", "(-8)^0.5"))
def test_an_answer_gives_a_finite_number(text):
    for reading in arithmetic.readings(text):
        with suppress(InputError):
            assert math.isfinite(arithmetic.value_of(reading))


@FUZZ
@given(st.sampled_from(sorted((RESOURCES / "lessons").glob("*.lesson"))), st.data())
def test_a_lesson_with_any_value_in_any_place_gives_slides(path, data):
    table = lesson_file.parse(path.read_text("utf-8"))
    table["step"] = [data.draw(st.sampled_from(table["step"]))]
    place = table["step"][0] if data.draw(st.integers(0, 5)) else table
    while True:
        key = data.draw(
            st.sampled_from(list(place if isinstance(place, dict) else range(len(place))))
        )
        if not (place[key] and isinstance(place[key], dict | list)) or data.draw(st.booleans()):
            break
        place = place[key]
    place[key] = data.draw(ODD_VALUES)
    with suppress(InputError):
        lesson = lesson_file.lesson_from(table, "fuzzed", False)
        assert all(slides_of(lesson, whole_route(), True))


@FUZZ
@given(st.data())
def test_a_course_with_any_slip_gives_a_course_that_reopens(data):
    try:
        course = course_file.loads(slipped(COURSE, data))
    except InputError as error:
        assert error.reason
    else:
        assert tomllib.loads(course_file.dumps(course))["title"] == course.title


def test_the_course_that_is_fuzzed_is_sound():
    assert course_file.loads(COURSE).title == "Week 3"


@FUZZ
@given(made_of("BU7", "bu7-", "-", "2FGRY", "00000", "ZZZZZ", " ", "ſ", "K"), st.data())
def test_a_chat_never_gives_a_game_that_was_not_played(chat, data):
    made, arms = challenge(), (1, 3, 0) * 10
    found = Counter(codes.find_codes(chat + slipped(code(made, 7, arms, "Zoë"), data)))
    assert all(map(codes.is_plain, found))
    entries, _ = sort_out(shelf.Collection(made, Counter()).with_codes(found), {})
    assert all(entry.played.arms == arms for entry in entries)


@FUZZ
@given(made_of(*"${}^_&\\ x2", r"\frac", r"\sqrt", r"\hat", r"\ln", r"\left(", r"\sum", r"\text{"))
def test_any_formula_can_be_spoken(latex):
    with suppress(InputError):
        assert spoken(f"See ${latex}$").startswith("See")
