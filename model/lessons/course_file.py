"""Course files: an order of lessons, with the author's own inside. The extension is .course."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from model.errors import InputError, quoted, within
from model.files import toml_text
from model.lessons import images, lesson_file, lesson_text
from model.lessons.lesson import Lesson, Route
from model.lessons.lesson_file import SUMMARY, Report
from model.lessons.page_reader import TITLE, Table, needed
from model.lessons.quoting import with_latex_escaped
from model.lessons.routes import routes, whole_route
from model.parameters import Number, Option, Text, checked, items_of, one_of, with_known_keys

FORMAT = 1
SUFFIX = ".course"
PREFIX = "course:"  # of the ids of its route and of its own lessons
MOST_BYTES, MOST_TEXT_BYTES, MOST_LESSONS = 50_000_000, 3_000_000, 100
_KEYS = ("format", "id", "title", "summary", "route", "lessons", "chapters", "lesson")
Chapters = tuple[tuple[str, tuple[str, ...]], ...]  # each title, with its lessons' names


def lesson_id(course: str, name: str) -> str:
    """What a student's progress in one of the course's own lessons is kept under."""
    return f"{PREFIX}{course}/{name}"


@dataclass(frozen=True)
class Course:
    id: str  # a later file with the same one takes its place
    title: str
    summary: str
    follows: str  # the route whose notation and steps the built-in lessons have
    chapters: Chapters
    own: Mapping[str, Lesson] = field(repr=False)

    @cached_property
    def route(self) -> Route:
        ids = {name: lesson_id(self.id, name) for name in self.own}
        return Route(
            f"{PREFIX}{self.id}",
            self.title,
            self.summary,
            routes()[self.follows].notation,
            tuple((title, tuple(ids.get(n, n) for n in names)) for title, names in self.chapters),
            self.follows,
            {ids[name]: lesson for name, lesson in self.own.items()},
        )


def _name(word: Any, own: Table) -> str:
    if isinstance(word, str) and word in own:
        return word
    if str(word).lower().endswith(lesson_file.SUFFIX):
        advice = "Add it with Lessons → For lecturers → Make a course…, which copies it in."
        raise InputError(f"a course cannot name a file, such as {quoted(word)}. {advice}")
    return one_of("lesson", word, (*whole_route().lessons, *own))


def _chapters(top: Table, own: Table) -> Chapters:
    titled = top.get("chapters", {})
    if not isinstance(titled, dict) or "" in titled:
        raise InputError('needs lines such as "Week 1" = ["machines", "regret"].', "chapters")
    first = top.get("lessons", [] if titled else list(own))
    chapters, seen = [], set[str]()
    for title, names in ({"": first} | titled if first or not titled else titled).items():
        with within(*(("chapters", title) if title else ("lessons",))):
            listed = [_name(each, own) for each in items_of(names, MOST_LESSONS, '["machines"]')]
            for name in listed:
                if name in seen:
                    raise InputError(f"{quoted(name)} is in the course twice. Keep one.")
                seen.add(name)
            chapters.append((TITLE.check(title), tuple(listed)))
    if len(seen) > MOST_LESSONS:
        raise InputError(f"has {len(seen):,} lessons. The limit is {MOST_LESSONS}.")
    for name in own.keys() - seen:
        raise InputError("has no place in the course. Add its name to the list.", "lesson", name)
    return tuple(chapters)


def _check_size(source: str) -> None:
    if len(source.encode(errors="replace")) > MOST_BYTES:
        raise InputError(f"is larger than the limit of {MOST_BYTES / 1e6:g} MB.")
    if images.size_without_images(source) > MOST_TEXT_BYTES:
        raise InputError(f"is larger than the limit of {MOST_TEXT_BYTES / 1e6:g} MB, images apart.")


def _share(report: Report, done: int, count: int, share: float) -> None:
    report((done + share) / count)


def loads(source: str, trusted: bool = False, report: Report | None = None) -> Course:
    _check_size(source)
    table = toml_text.parse(with_latex_escaped(toml_text.with_plain_line_ends(source)))
    with within("format"):
        if Number("", "", "", low=1, whole=True).check(table.get("format", FORMAT)) > FORMAT:
            raise InputError(f"comes from a newer Banditscope; this one reads format {FORMAT}.")
    top = with_known_keys(table, _KEYS)
    needed(top, "title", '"My course"')
    plain = (TITLE, SUMMARY, Text("id", "", ""), Option("route", "", "", choices=tuple(routes())))
    values = checked(plain, {each.key: top.get(each.key) for each in plain})
    tables, identity = top.get("lesson", {}), values.get("id") or values["title"]
    if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
        raise InputError("needs tables like [lesson.mine], each with a lesson's keys.", "lesson")
    chapters, own = _chapters(top, tables), {}
    for done, (name, entry) in enumerate(tables.items()):
        with within("lesson", name):
            own[name] = lesson_file.lesson_from(
                {"format": lesson_file.FORMAT} | entry,
                lesson_id(identity, name),
                trusted,
                report and partial(_share, report, done, len(tables)),
            )
    follows = values.get("route", whole_route().id)
    return Course(identity, values["title"], values.get("summary", ""), follows, chapters, own)


def read(path: Path, trusted: bool = False, report: Report | None = None) -> tuple[Course, str]:
    """The course, and the text that it came from."""
    with within(str(path)):
        source = toml_text.read_text(path, MOST_BYTES)
        return loads(source, trusted, report), source


def dumps(course: Course) -> str:
    """Raises InputError if it could not be opened again."""
    titled = dict(course.chapters)
    if len(titled) < len(course.chapters):
        raise InputError("two headings are the same. Change one.")
    top: Table = {"format": FORMAT, "id": course.id, "title": course.title}
    top |= {"summary": course.summary, "route": course.follows}
    text = lesson_text.section("", top | ({"lessons": titled.pop("")} if "" in titled else {}))
    text += lesson_text.section("[chapters]", titled) if titled else ""
    for name, lesson in course.own.items():
        text += lesson_text.dumps(lesson.table, f"lesson.{lesson_text.key_text(name)}")
    loads(text, trusted=True)
    return text
