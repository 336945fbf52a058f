import csv
import io
import re
from dataclasses import replace

import pytest

from model.errors import InputError
from model.lessons.exercises import KINDS
from model.lessons.homework import Homework, answer_rows, glyphs, latex, read_names
from model.lessons.text import Kind, formulas_in

EVERY_KIND = Homework(tuple(KINDS), 2, seed=7)


def given(homework):
    return [
        [(each.exercise.prompt, each.exercise.table) for each in sheet.questions]
        for sheet in homework.sheets()
    ]


def source_of(homework, solved, font_of):
    source = latex.Source(homework, solved, font_of)
    for sheet in homework.sheets():
        source.add(sheet)
    return source.text()


def test_the_seed_fixes_the_set():
    assert given(EVERY_KIND) == given(EVERY_KIND) != given(replace(EVERY_KIND, seed=8))


def test_a_late_student_or_another_question_changes_nobodys_numbers():
    before = given(Homework(("exp3",), 20, 1))
    after = given(Homework(("threshold", "exp3"), read_names("\n".join("x" * 25)), 1))
    assert [sheet[1:] for sheet in after[:20]] == before


def test_no_two_students_share_numbers_while_there_are_enough():
    assert len({sheet[0] for sheet in given(Homework(("tree",), 100, 1))}) == 100
    assert len(set(*given(Homework(("threshold",) * 5, 1, 1)))) == 5


def test_every_kind_is_a_whole_question_on_paper():
    for question in next(EVERY_KIND.sheets()).questions:
        exercise = question.exercise
        assert exercise.blanks and exercise.solution
        assert exercise.after is None and not exercise.machines
        assert not re.search(r"\b(type|click|press)\b", exercise.prompt, re.I)


def test_names_are_read_as_they_are_pasted():
    pasted = "\ufeffLi\tWei\r\n\r\n  Okafor,  Ada \nLi Wei\nLi Wei (2)\n李明\x00\n"
    assert read_names(pasted) == ("Li Wei", "Okafor, Ada", "Li Wei (2)", "Li Wei (2) (2)", "李明")
    with pytest.raises(InputError, match=r"line 2.*its own line"):
        read_names("Ada\n" + "Li Wei, " * 20)


def test_a_csv_files_quotes_are_no_part_of_a_name():
    saved = '\ufeff"Okafor, Ada"\n17;"Li, Wei"\n"Ng","Sam ""Al"""\n"Bob" Lee\nLee, "Bob" R'
    names = "Okafor, Ada", "17 Li, Wei", 'Ng Sam "Al"', '"Bob" Lee', 'Lee, "Bob" R'
    assert read_names(saved) == names


@pytest.mark.parametrize(
    ("exercises", "students", "reason"),
    [(("regert",), 1, "“regret”"), ((), 1, "from 1 to 40"), (("tree",), (), "1 to 2,000")],
)
def test_an_impossible_set_is_refused(exercises, students, reason):
    with pytest.raises(InputError, match=reason):
        Homework(exercises, students, 1)


def test_the_spreadsheet_has_a_right_answer_for_each_blank_and_keeps_names_as_text():
    sheets = list(replace(EVERY_KIND, students=("=1+1", "李, 明")).sheets())
    heading, *rows = csv.reader(io.StringIO("".join(map(answer_rows, sheets))))
    blanks = [b for sheet in sheets for each in sheet.questions for b in each.exercise.blanks]
    assert heading == ["student", "question", "answer"]
    assert {row[0] for row in rows} == {"'=1+1", "李, 明"}
    assert len({tuple(row[:2]) for row in rows}) == len(rows)
    for blank, (_, _, answer) in zip(blanks, rows, strict=True):
        assert all(blank.answer.mark(each).right for each in answer.split(" or "))


def test_exchanging_digits_gives_the_formula_that_typesetting_gives():
    texts = [r"$x^{12}_{34} + \frac{5.67}{\sqrt{890}} + \mathbf{1}$ $y^{12}_{345} = 6789.012$"]
    texts += [each.exercise.solution for each in next(EVERY_KIND.sheets()).questions[:6]]
    for span in formulas_in("\n\n".join(texts)):
        inline = span.kind is Kind.INLINE
        quick, direct = glyphs.glyphs_of(span.text, inline), glyphs._typeset(span.text, inline)
        assert quick.indices == direct.indices
        places = sum(quick.shape.places, ())
        assert places == pytest.approx(sum(direct.shape.places, ()), abs=0.08)


def test_a_formula_with_a_power_is_typeset_once_for_all_its_other_numbers(monkeypatch):
    glyphs.glyphs_of(r"\frac{0.25^2}{17} = e^{-3}", True)
    monkeypatch.setattr(glyphs, "_typeset", None)
    made = glyphs.glyphs_of(r"\frac{0.75^2}{40} = e^{-3}", True)
    monkeypatch.undo()
    assert made.indices == glyphs._typeset(r"\frac{0.75^2}{40} = e^{-3}", True).indices


def test_latex_keeps_names_as_text_and_gives_other_scripts_a_font():
    homework = Homework(("regret",), (r"\input{x} 5% $_", "שרה כהן"), 1)
    source = source_of(homework, False, lambda _: "Some Hebrew")
    assert r"\textbackslash{}input\{x\} 5\% \$\_" in source
    assert "{Some Hebrew}" in source and "שרה\xa0כהן" in source and "xelatex" in source


@pytest.mark.parametrize("solved", [False, True])
def test_every_kind_in_latex_has_only_characters_that_pdflatex_knows(solved):
    source = source_of(EVERY_KIND, solved, str)
    assert set(re.sub(r"[\x00-\x7f]", "", source)) <= set("“”‘’·²³×…–±½")
    assert "xelatex" not in source and ("Seed 7" in source) == solved
    assert source.count(r"\begin{question}") == 2 * len(KINDS)


@pytest.mark.parametrize("kind", ["study", "leader", "optimistic-start", "exp4", "better-bounds"])
def test_a_hundred_students_get_a_hundred_questions(kind):
    set_ = [sheet.questions[0].exercise for sheet in Homework((kind,), 100, 1).sheets()]
    assert len({(each.prompt, each.table) for each in set_}) == 100
