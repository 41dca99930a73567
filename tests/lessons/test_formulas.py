import re

import pytest

from aggviz.lessons.formulas import passages
from aggviz.lessons.typesetting import typeset


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$5 or $10", []),
        ("$5, $6 or $7.", []),
        ("$5-$10", []),
        ("5$ or 10$", []),
        ("costs $5 if $x > 1$", ["$x > 1$"]),
        ("$2x$ and $$\\sum_i x_i$$", ["$2x$", "$$\\sum_i x_i$$"]),
        ("\\$x\\$ or $\\$5$", ["$\\$5$"]),
        ("$", []),
    ],
)
def test_a_price_is_no_formula(text, formulas):
    parts = list(passages(text))
    assert [part.text for part in parts if part.is_formula] == formulas
    if "\\$" not in text:
        assert "".join(part.text for part in parts) == text


@pytest.mark.parametrize(
    "formula", [r"$\frac{1}$", r"$\nosuchthing x$", "$x^$", r"$\def\a{\a\a}\a$", "$" + "{" * 900 + "$"]
)
def test_what_cannot_be_read_is_not_typeset(formula):
    assert typeset(formula) is None


@pytest.mark.parametrize(
    "formula", [r"$\text{<script>alert(1)</script>}$", r"$\href{javascript:x}{y}$", r"$\style{color:red}{a<b}$"]
)
def test_a_formula_brings_no_markup_of_its_own(formula):
    math = typeset(formula) or ""
    assert all(name.startswith("m") for name in re.findall(r"</?(\w+)", math))
    assert not re.search("href|style=", math)
