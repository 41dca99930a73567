import re
from fractions import Fraction

import pytest

from aggviz import analyse, example
from aggviz.canvas.latex.fragment import scene_latex
from aggviz.canvas.latex.maths import equals, matrix
from aggviz.canvas.latex.words import latex_text
from aggviz.scene.gallery import gallery
from tests.known import awkward_scene


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("$5 & 10% #1 a_b {c}", r"\$5 \& 10\% \#1 a\_b \{c\}"),
        (r"\input x^~", r"\textbackslash{}input x\textasciicircum{}\textasciitilde{}"),
        ("a--b\n\nc", "a-{}-b c"),
        ("α₁ ≤ café", r"$\alpha$\textsubscript{1} $\le$ caf\'{e}"),
        ("雨", r"\texttt{[U+96E8]}\allowbreak{}"),
        ("a,b 1,000", r"a,\allowbreak{}b 1,000"),
    ],
)
def test_text_is_printed_and_never_obeyed(text, written):
    assert latex_text(text) == written


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (Fraction(3, 4), "= 0.75"),
        (Fraction(-60, 11), r"= -\tfrac{60}{11}"),
        (Fraction(1, 10**30), r"= 1 \times 10^{-30}"),
        (Fraction(10**20 + 1, 3 * 10**20), r"\approx 0.333333"),
        (2**0.5, r"\approx 1.41421"),
    ],
)
def test_only_an_exact_number_follows_an_equals_sign(value, written):
    assert equals(value) == written


def test_a_wide_matrix_gets_more_columns_and_then_goes_row_by_row():
    assert r"\setcounter{MaxMatrixCols}{12}" in matrix("C", [(Fraction(1),) * 12])
    by_rows = matrix("C", [(Fraction(1),) * 40] * 2)
    assert "bmatrix" not in by_rows
    assert "$C_{2} = (1," in by_rows


def test_every_scene_is_ascii_with_its_groups_and_formulas_closed():
    for scene in [*gallery().values(), awkward_scene()]:
        latex = scene_latex(analyse(scene))
        assert latex.isascii()
        obeyed = re.sub(r"\\[\\{}$%]|^%.*", "", latex, flags=re.M)
        assert "%" not in obeyed
        for paragraph in obeyed.split("\n\n"):
            assert paragraph.count("{") == paragraph.count("}")
            assert paragraph.count("$") % 2 == 0


def test_it_states_the_matrices_outputs_repair_and_certificates():
    scene = example("late-flight")
    latex, bare = scene_latex(analyse(scene)), scene_latex(analyse(scene), bare=True)
    for part in (
        "C = \\begin{bmatrix}\n  -1 & -1 & 1\n",
        "  1 & 0 & 2 \\\\[2pt]\n  0 & 1 & 2\n",
        "x^{(2)} = (0, 0.9, 0.9)",
        r"p \approx (0.3, 0.3, 0.6)",
        r"is not feasible: $C_{1} x^{\star} = \tfrac{9}{10} > 0$",
    ):
        assert part in latex
        assert part in bare
    for heading in (scene.title, "The team reaches"):
        assert heading in latex
        assert heading not in bare
