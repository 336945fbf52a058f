import pytest

from model.lessons.text import plain


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"Why $\frac{1}{n}$?", "Why 1/n?"),
        (r"$\sqrt{\frac{\ln t}{n}}$", "√((ln t)/n)"),
        (r"$\frac{1}{2n}$ or $\frac{1}{2} n$", "1/(2n) or (1/2) n"),
        (r"$\frac{c}{\sqrt{n}}$", "c/√n"),
        (r"$\frac{\varepsilon}{k} + 1$", "ε/k + 1"),
    ],
)
def test_a_fraction_in_a_headline_goes_on_one_line(typed, shown):
    assert plain(typed) == shown
