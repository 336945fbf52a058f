"""Homework: a sheet of questions for each student, with their own numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase

from model.errors import InputError, quoted, unknown
from model.files.tables import to_csv
from model.lessons.answers import Amount, Answer, AnyArm
from model.lessons.exercises import KINDS
from model.lessons.exercises.exercise import Blank, Exercise
from model.notation import short
from model.run.round_table import Cell

MOST_STUDENTS, MOST_QUESTIONS, LONGEST_NAME, LARGEST_SEED = 2000, 40, 100, 999_999_999
TRIES = 30  # at finding numbers that no other student has
PAPERS = ("a4", "letter")
TITLE = "Homework"
INSTRUCTIONS = "Show your working. Give three significant figures. Logarithms are natural."
_QUOTED = re.compile(r'(?:^|[,;\t]|(?<=[,;\t]))"((?:[^"]|"")*)"(?:$|[,;\t])')


def _one_line(text: str) -> str:
    """Tabs, as between a spreadsheet's columns, and other control characters become spaces."""
    text = unicodedata.normalize("NFC", text.replace("\ufeff", ""))
    shown = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join("".join(shown).split())


def _unquoted(line: str) -> str:
    """A CSV file has quotes round a name with a comma, such as “Okafor, Ada”."""
    return _QUOTED.sub(lambda found: " " + found[1].replace('""', '"') + " ", line)


def read_names(text: str) -> tuple[str, ...]:
    """One to a line. A name that comes again is numbered, so that its answers can be told apart."""
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    lines = text.removeprefix("\ufeff").splitlines()
    for line, written in enumerate(map(_one_line, map(_unquoted, lines)), 1):
        if len(written) > LONGEST_NAME:
            reason = f"line {line}, {quoted(written)}, has more than {LONGEST_NAME} characters."
            raise InputError(f"{reason} Put each name on its own line.")
        name = written
        while name in names:
            seen[written] += 1
            name = f"{written} ({seen[written] + 1})"
        if name:
            names[name] = None
    return tuple(names)


def fresh_seed() -> int:
    """Not a fixed default, with which any student could print the solutions."""
    return Random().randrange(100_000, 1_000_000)


@dataclass(frozen=True)
class Question:
    number: int
    title: str
    exercise: Exercise

    def letter(self, blank: Blank) -> str:
        """(a), (b) and so on, or nothing for a question's only blank."""
        blanks = self.exercise.blanks
        place = next(place for place, each in enumerate(blanks) if each is blank)
        return f"({ascii_lowercase[place]})" if len(blanks) > 1 else ""

    def caption(self, blank: Blank) -> str:
        return f"{self.letter(blank)} {blank.label}".strip()


@dataclass(frozen=True)
class Sheet:
    number: int
    name: str  # empty if the student is to write it in
    questions: tuple[Question, ...]

    @property
    def owner(self) -> str:
        return self.name or f"Sheet {self.number}"


def _printable(exercise: Exercise) -> Exercise:
    """Machines that would be clicked become a table of their records."""
    records = exercise.machines
    if not records:
        return exercise
    table = (
        ("Arm", *(str(arm + 1) for arm in range(len(records)))),
        ("Pulls", *(str(record.pulls) for record in records)),
        ("Wins", *(str(record.wins) for record in records)),
    )
    return replace(exercise, machines=(), table=table)


@dataclass(frozen=True)
class Homework:
    exercises: tuple[str, ...]  # kinds, which may repeat
    students: int | tuple[str, ...]  # how many, or their names
    seed: int
    title: str = TITLE
    paper: str = PAPERS[0]
    two_sided: bool = False  # each sheet has an even number of pages

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", _one_line(self.title) or TITLE)
        for kind in self.exercises:
            if kind not in KINDS:
                raise unknown("exercise", kind, KINDS)
        if not 1 <= len(self.exercises) <= MOST_QUESTIONS:
            raise InputError(f"choose from 1 to {MOST_QUESTIONS} exercises.")
        if not 1 <= self.size <= MOST_STUDENTS:
            raise InputError(f"a class has from 1 to {MOST_STUDENTS:,} students.")
        if len(self.title) > LONGEST_NAME:
            raise InputError(f"the title has more than {LONGEST_NAME} characters.")

    @property
    def size(self) -> int:
        return self.students if isinstance(self.students, int) else len(self.students)

    def sheets(self) -> Iterator[Sheet]:
        """A sheet's numbers come from the seed and its place, so the class can grow at its end."""
        dealt: dict[str, set[object]] = {kind: set() for kind in self.exercises}
        for place in range(self.size):
            questions = []
            for number, kind in enumerate(self.exercises, 1):
                repeat = self.exercises[:number].count(kind)
                random = Random(f"{self.seed} {place} {kind} {repeat}")
                exercise = _unlike(dealt[kind], kind, random)
                questions.append(Question(number, KINDS[kind].title, exercise))
            name = "" if isinstance(self.students, int) else self.students[place]
            yield Sheet(place + 1, name, tuple(questions))


def _unlike(dealt: set[object], kind: str, random: Random) -> Exercise:
    """One that has not been dealt. Once they have nearly run out, the dealing starts again."""
    for _ in range(TRIES):
        exercise = _printable(KINDS[kind].on_paper(random))
        if (exercise.prompt, exercise.table) not in dealt:
            break
    else:
        dealt.clear()
    dealt.add((exercise.prompt, exercise.table))
    return exercise


def written(answer: Answer) -> str:
    """As a marker would write it."""
    if isinstance(answer, AnyArm):
        return " or ".join(map(str, sorted(answer.allowed)))
    return short(round(answer.value, 12)) if isinstance(answer, Amount) else answer.solution


def answer_rows(sheet: Sheet) -> str:
    """Of the spreadsheet: one for each blank, and above the first sheet's, the heading."""
    rows: list[tuple[Cell, ...]] = [("student", "question", "answer")] if sheet.number == 1 else []
    for question in sheet.questions:
        for blank in question.exercise.blanks:
            answer, part = blank.answer, f"{question.number}{question.letter(blank)}"
            value = round(answer.value, 6) if isinstance(answer, Amount) else written(answer)
            rows.append((sheet.name or sheet.number, f"{part} {blank.label}", value))
    return to_csv(rows)
