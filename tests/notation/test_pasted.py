from fractions import Fraction

import pytest

from aggviz import analyse
from aggviz.analysis.naming import wall_text
from aggviz.errors import InputError
from aggviz.notation.linear import read_number, read_walls
from aggviz.notation.multiples import WrittenWall
from aggviz.notation.names import for_reading, names_in
from aggviz.notation.pasted import wall_for_reading
from aggviz.notation.percentages import as_decimals
from aggviz.notation.writing import read_list
from aggviz.scene.edits import flip_wall, remove_dimension, replace_wall
from aggviz.scene.renaming import rename
from aggviz.scene.resolve import resolve
from aggviz.scene.scene import Scene

NAMES = ("x", "y", "z")
# What is pasted, what it means, and how it is shown.
WALLS = [
    (r"x \le y", "x <= y", "x ≤ y"),
    (r"x\leq2y", "x <= 2y", "x≤2y"),
    (r"$x \geqslant y$", "x >= y", "x ≥ y"),
    (r"$$ x \ge 2 \cdot y $$", "x >= 2y", "x ≥ 2 · y"),
    (r"\(x \geq 2\times\left(y + z\right)\)", "x >= 2y + 2z", "x ≥ 2×(y + z)"),
    (r"x \leqslant \frac{1}{2} y", "x <= y/2", "x ≤ ½ y"),
    (r"x \le \dfrac{2}{7}\,y", "x <= 2y/7", "x ≤ (2/7) y"),
    (r"x \le \tfrac12y", "x <= y/2", "x ≤ ½y"),
    (r"x \le 2\frac{1}{2} y", "x <= 2.5y", "x ≤ 2½ y"),
    (r"x \le y / \frac{2}{7}", "x <= 3.5y", "x ≤ y / (2/7)"),
    (r"\frac{x}{3} \le \frac{y + z}{2}", "x/3 <= y/2 + z/2", "x/3 ≤ (y + z)/2"),
    (r"x \le y/-\frac{1.5}{3} + 3z", "x <= 3z - 2y", "x ≤ y/-(1.5/3) + 3z"),
    (r"x \le \frac{\frac{y}{2}}{\frac{1}{4}}", "x <= 2y", "x ≤ ((y/2))/(¼)"),
    (r"\text{x} \le 2\mathrm{y}", "x <= 2y", "x ≤ 2 y"),
    ("x =< y", "x <= y", "x ≤ y"),
    ("x=>y", "x >= y", "x≥y"),
    ("x ⩽ y", "x <= y", "x ≤ y"),
    ("x <= ½y", "x <= y/2", "x ≤ ½y"),
    ("x <= ⅓y + ⅔ of z", "x <= y/3 + 2z/3", "x ≤ ⅓y + ⅔ of z"),
    ("x <= 1½ y + 2 ⅛z", "x <= 1.5y + 2.125z", "x ≤ 1½ y + 2 ⅛z"),
    ("x <= 50% y", "x <= 0.5y", "x ≤ 50% y"),
    ("x <= 100%y + 1e1％z", "x <= y + 0.1z", "x ≤ 100%y + 1e1％z"),
    (r"x \le 12.5\% y", "x <= y/8", "x ≤ 12.5% y"),
    ("x <= 50% of y", "x <= 0.5y", "x ≤ 50% of y"),
    ("x <= 30 % of (y + z)", "x <= 0.3y + 0.3z", "x ≤ 30 % of (y + z)"),
]


def scene_with(wall, names=NAMES):
    agents = [{"weights": [1]}]
    features = [[1] * len(names)]
    rule = {"rule": "addition"}
    return Scene(version=1, dimensions=names, constraints=[wall], features=features, agents=agents, aggregation=rule)


@pytest.mark.parametrize(("pasted", "plain", "shown"), WALLS)
def test_a_pasted_wall_is_read_shown_and_edited_like_a_typed_one(pasted, plain, shown):
    scene = scene_with(pasted)
    (wall,) = resolve(scene).walls
    assert [wall] == read_walls(plain, NAMES, {})
    assert wall_text(analyse(scene), 0) == shown
    assert resolve(flip_wall(scene, 0)).walls == (tuple(-entry for entry in wall),)
    assert flip_wall(flip_wall(scene, 0), 0) == scene
    assert resolve(replace_wall(scene, 0, (1, -3, 0))).walls == ((1, -3, 0),)
    resolve(remove_dimension(scene, 1))
    assert read_walls(as_decimals(pasted), NAMES, {}) == [wall]


@pytest.mark.parametrize("pasted", [wall for wall, _, _ in WALLS])
@pytest.mark.parametrize("name", ["le", "frac", "of", "deep learning", "雨", "⅓cup", r"50% \le ½", "e1"])
def test_a_pasted_wall_survives_renaming(pasted, name):
    scene = scene_with(pasted)
    there = rename(scene, "y", name)
    assert resolve(there).walls == resolve(scene).walls
    assert resolve(rename(there, name, "w")).walls == resolve(scene).walls


@pytest.mark.parametrize("pasted", [wall for wall, _, _ in WALLS])
def test_the_multiples_of_a_pasted_wall_can_be_swept(pasted):
    written = WrittenWall(pasted, NAMES)
    (old,) = read_walls(pasted, NAMES, {})
    (new,) = read_walls(written.changed({"y": 3 * written.multiples({})["y"]}, {}), NAMES, {})
    assert new == (old[0], 3 * old[1], old[2])


def test_commands_are_not_names():
    assert names_in(r"x \le \frac{1}{2} k \cdot 50\% of y") == {"x", "k", "y"}
    assert read_walls(r"50% of \le x", ("of", "x"), {}) == [(Fraction(1, 2), -1)]


def test_quoted_names_are_left_alone():
    names = (r"$a \le ½$", "50% of =<  b")
    text = r'"$a \\le ½$" \le "50% of =<  b"'
    assert read_walls(text, names, {}) == [(1, -1)]
    assert wall_for_reading(text) == " ≤ ".join(names)


def test_a_name_that_starts_like_a_fraction_stays_a_name():
    scene = scene_with("2⅓cup <= cup + ⅓x", ("⅓cup", "cup", "x"))
    assert resolve(scene).walls == ((2, -1, Fraction(-1, 3)),)
    for old in scene.dimensions:
        assert resolve(rename(scene, old, "new")).walls == resolve(scene).walls


def test_arrows_in_relations_are_not_comparisons():
    assert for_reading("a => (b <=> c)") == "a => (b ↔ c)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"x \le \frac{y}{2", "close every brace"),
        (r"x \le \sqrt{2} y", "Of LaTeX"),
        (r"x \le \frac{1}{0} y", "divides by zero"),
        (r"x \le \frac{1}{y}", "linear"),
        (r"x \lt y", "strict"),
        (r"x \le y^2", "character 6 of “x ≤ y\\^2”"),
        ("x <=> y", "Unexpected"),
        ("x <= 1/3% y", "plain number"),
        ("x <= y + 10%", "constant term"),
        ("x <= 1e999999999% y", "limit"),
        ("$x <= y", "Unexpected"),
        ("$$", "empty"),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_walls(text, NAMES, {})


@pytest.mark.parametrize("text", [r"½, \frac{3}{2}, 0%", "½ 1½ 0", r"50% \frac{3}{2} 0", r"[$\frac12$, 1 ½, 0]"])
def test_lists_take_the_same_numbers(text):
    assert [read_number(entry, {}) for entry in read_list(text)] == [Fraction(1, 2), Fraction(3, 2), 0]
