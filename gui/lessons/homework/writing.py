"""The files of a class's homework, made a student at a time."""

from collections.abc import Generator, Iterator
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QFont, QPageSize, QPainter, QPdfWriter

from gui.lessons.homework.lines import BODY, print_font, shaped
from gui.lessons.homework.pages import DOTS_AN_INCH, PAGE_SIZES, Pages
from gui.lessons.solution_tree import SolutionTree
from model.errors import InputError, quoted
from model.files.disk import check_writable, csv_bytes
from model.lessons.homework import Homework, Sheet, answer_rows
from model.lessons.homework.latex import Source


def file_names(latex: bool) -> list[str]:
    sources = ["sheets.tex", "solutions.tex"] if latex else []
    return ["sheets.pdf", "solutions.pdf", "answers.csv", *sources]


@cache
def _font_of(character: str) -> str:
    """The installed font that Qt turns to, when it starts from one that most computers have."""
    runs = shaped(character, QFont("Times New Roman"))[0]
    return runs[0].rawFont().familyName() if runs else ""


def unprintable(homework: Homework) -> str:
    """A warning if no installed font has some letter of the title or of a name."""
    texts = (homework.title, *(() if isinstance(homework.students, int) else homework.students))
    for text in texts:
        if any(0 in run.glyphIndexes() for run in shaped(text, print_font(BODY))[0]):
            return f"No font on this computer has all the letters of {quoted(text)}. Install one."
    return ""


class _Pdf:
    """Made in memory, because Qt's writer does not report a full disk."""

    def __init__(self, homework: Homework, pages: Pages) -> None:
        self._pages, self._buffer, self._is_blank = pages, QBuffer(), True
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._pdf = pdf = QPdfWriter(self._buffer)
        pdf.setResolution(DOTS_AN_INCH)
        pdf.setPageSize(QPageSize(PAGE_SIZES[homework.paper]))
        pdf.setPageMargins(QMarginsF())
        pdf.setTitle(pages.title)
        pdf.setCreator("Banditscope")
        self.painter = QPainter(pdf)

    def add(self, sheet: Sheet) -> Iterator[None]:
        """Pauses after each question, since the first student's formulas take a second."""
        blocks = []
        for question in sheet.questions:
            blocks += self._pages.blocks(question)
            yield
        for page in self._pages.filled(sheet, blocks):
            if not self._is_blank:
                self._pdf.newPage()
            self._is_blank = False
            page.paint(self.painter)

    def data(self) -> bytes:
        """Once the painter has ended."""
        return bytes(self._buffer.data().data())


def _contents(
    homework: Homework, latex: bool, tree: SolutionTree
) -> Generator[float, None, list[bytes]]:
    """Each student goes into all the files at once, while their text is still laid out."""
    sources = [Source(homework, solved, _font_of) for solved in (False, True) if latex]
    pdfs, answers = [_Pdf(homework, Pages(homework, x, tree)) for x in (False, True)], []
    with pdfs[0].painter, pdfs[1].painter:
        for sheet in homework.sheets():
            for pdf in pdfs:
                yield from ((sheet.number - 1) / homework.size for _ in pdf.add(sheet))
            for source in sources:
                source.add(sheet)
            answers.append(answer_rows(sheet))
    printed = [pdf.data() for pdf in pdfs]
    return [*printed, csv_bytes("".join(answers)), *(each.text().encode() for each in sources)]


def homework_files(
    homework: Homework, folder: Path, latex: bool, tree: SolutionTree
) -> Generator[float, None, dict[Path, bytes]]:
    """It often yields the share done. Write them together, or sheets may meet old answers."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made a folder: {error.strerror}.", str(folder)) from None
    paths = [folder / name for name in file_names(latex)]
    for path in paths:
        check_writable(path)
    return dict(zip(paths, (yield from _contents(homework, latex, tree)), strict=True))
