"""The words of the page on show, in a column beside the preview."""

import re
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.editor.boxes import Labelled, Line, Lines
from gui.editor.callout_form import CalloutForm
from gui.editor.draft import Draft
from gui.editor.question_form import QuestionForm
from gui.widgets.controls import Button, column, row
from gui.widgets.grouped_choice import GroupedChoice
from model.errors import InputError
from model.lessons.exercises import TOPICS
from model.lessons.lesson_file import SUMMARY
from model.lessons.page_reader import TITLE
from model.lessons.tidying import QUESTION_KEYS
from model.notation import capital

_BODY_HINT = "A blank line starts a paragraph.\n\n- A list\n- with *stress* and $\\sqrt{T}$"
_PAGE, _STEP, _LESSON = "page", "step", "lesson"


def rows_from(text: str) -> list[list[str]]:
    """Cells are parted by tabs, as a spreadsheet copies them, or by a | outside any formula."""
    apart = r"[\t|](?=(?:[^$]*\$[^$]*\$)*[^$]*$)|\t"
    rows = [re.split(apart, line) for line in text.splitlines() if line.strip()] or [[""]]
    width = max(map(len, rows))
    return [[cell.strip() for cell in cells] + [""] * (width - len(cells)) for cells in rows]


class Form(QWidget):
    callout_wanted = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._asks = draft, False
        self.boxes: dict[str, Line | Lines] = {}
        self._parts: dict[str, Labelled] = {}
        self._owners: dict[str, str] = {}
        self.question, self.callouts = QuestionForm(draft), CalloutForm(draft)
        self.ask = Button("+ Question", self._start_question, "link", "Ask for a prediction")
        self.point = Button("+ Callout", self.callout_wanted.emit, "link", "Or click the picture")
        self.more = Button("More", role="chip", tip="A boxed formula, notes and the summary")
        self.more.setCheckable(True)
        self.practice = GroupedChoice("Exercise")
        topics = {topic.value: {k.id: k.title for k in kinds} for topic, kinds in TOPICS.items()}
        self.practice.offer_groups({"": {"": "None"}} | topics)
        studying = "Shown beside the stage to someone studying alone"
        first = [
            self._add("title", _PAGE, "Headline", Line("Headline", "One idea", TITLE.longest)),
            self._add("body", _PAGE, "Text", Lines("Text", _BODY_HINT, 7)),
            self._add("say", _PAGE, "Text", Lines("Sentence", "A sentence, with any $formulas$")),
            self._add("table", _PAGE, "Table", Lines("Table", "Arm | Mean\n1 | 0.4", 4)),
        ]
        rest = [
            self._add(
                "card", _PAGE, "In a box", Lines("In a box", "A $$formula$$ or a definition")
            ),
            self._add("text", _STEP, "Fuller text", Lines("Fuller text", studying, 3)),
            self._add("reveal", _STEP, "Fuller text of the reveal", Lines("Reveal", studying, 3)),
            self._add("aside", _STEP, "A closer look", Lines("Aside", "Shown on a last click")),
            self._add(
                "summary", _LESSON, "The lesson's summary", Line("Summary", "", SUMMARY.longest)
            ),
            Labelled("The lesson's exercise", self.practice),
        ]
        self._more = QWidget()
        self._more.setLayout(column(*rest, gap=12))
        self._more.hide()
        links = row(self.ask, self.point, None, self.more, gap=12)
        parts = (*first, self.question, self.callouts, links, self._more, None)
        self.setLayout(column(*parts, gap=12, margin=14))
        self.more.toggled.connect(self._arrange)
        self.question.remove.clicked.connect(self._end_question)
        self.practice.chosen.connect(lambda kind: draft.edit_lesson({"practice": kind}))
        draft.changed.connect(self._show)
        draft.proofed.connect(self._show_fault)

    def _add(self, key: str, owner: str, heading: str, box: Line | Lines) -> Labelled:
        self.boxes[key], self._owners[key], self._parts[key] = box, owner, Labelled(heading, box)
        box.typed.connect(partial(self._typed, key))
        return self._parts[key]

    def _typed(self, key: str, text: str) -> None:
        draft = self._draft
        edit = {_PAGE: draft.edit_page, _STEP: draft.edit_step, _LESSON: draft.edit_lesson}
        try:
            edit[self._owners[key]]({key: rows_from(text) if key == "table" else text}, (self, key))
        except InputError as error:
            self._parts[key].problem.say(capital(error.reason))

    def _start_question(self) -> None:
        self._asks = True
        self._arrange()
        self.question.question.setFocus()

    def _end_question(self) -> None:
        self._asks = False
        self.question.clear()
        self._show(None)

    def _show(self, typist: object) -> None:
        draft = self._draft
        if isinstance(typist, tuple) and typist[0] in (self, self.question, self.callouts):
            self._asks = self._asks or typist[0] is self.question
            self._arrange()
            return
        tables = {_PAGE: draft.page, _STEP: draft.step, _LESSON: draft.table}
        for key, box in self.boxes.items():
            value = tables[self._owners[key]].get(key, "")
            if key == "table":
                value = "\n".join(" | ".join(map(str, cells)) for cells in value)
            box.show_text("" if isinstance(value, dict) else value)
        self._asks = False
        self.question.show_step()
        self.callouts.show_page()
        self.practice.choose(draft.table.get("practice", ""))
        self._arrange()

    def _arrange(self) -> None:
        draft, parts = self._draft, self._parts
        page, step, is_later = draft.page, draft.step, draft.now.index > 0
        asks = self._asks or any(key in step for key in QUESTION_KEYS)
        is_text = page["picture"] == "words"
        shown = {
            "body": is_text,
            "say": not is_text or "say" in page or self.boxes["say"].hasFocus(),
            "table": "table" in page,
            "reveal": is_later,
            "text": not is_later,
            "aside": not isinstance(step.get("aside"), dict),  # one for each route stays as it is
        }
        for key, part in parts.items():
            part.setVisible(shown.get(key, True))
        parts["say"].heading.setText("Under the headline" if is_text else "Text")
        self.question.setVisible(asks and draft.now.index <= 1)
        self.ask.setVisible(not asks and draft.now.index <= 1)
        self._more.setVisible(self.more.isChecked())

    def _show_fault(self) -> None:
        """Under the box that has it."""
        if (proof := self._draft.proof) is None:
            return
        parts = (
            self._parts | dict.fromkeys(QUESTION_KEYS, self.question) | {"callouts": self.callouts}
        )
        place = proof.fault.place if proof.fault else ()
        at_fault = next((parts[key] for key in place if key in parts), None)
        page = int(place[0][5:] or 1) if place and place[0].startswith("then") else 0
        for part in set(parts.values()):
            where = "" if page == self._draft.now.index or not page else f"On page {page + 1}: "
            said = where + capital(proof.fault.reason) if proof.fault and part is at_fault else ""
            part.problem.say(said)
        if at_fault and self._more.isAncestorOf(at_fault):
            self.more.setChecked(True)
