from fractions import Fraction
from random import Random

import pytest

from aggviz import InputError
from aggviz.notation.linear import read_walls
from aggviz.notation.multiples import WrittenWall

NAMES = ("a", "b", "c", "e1", "2 (x)")
SLIDERS = {"k": Fraction(2)}


@pytest.mark.parametrize(
    ("text", "name", "before", "after", "expected"),
    [
        ("a <= 4 b", "b", 4, "1/15", "a <= 1/15 b"),
        ("a <= 4 b", "b", 4, 0, "a <= 0 b"),
        ("a <= 0 b", "b", 0, 4, "a <= 4 b"),
        ("a <= 4 b", "b", 4, -1, "a <= (-1) b"),
        ("a <= (-1) b", "b", -1, 4, "a <= 4 b"),
        ("a <= 4.0 b", "b", 4, 4, "a <= 4.0 b"),
        ("4b≥a", "b", 4, 3, "3b≥a"),
        ("4b≥a", "b", 4, "1/3", "1/3 b≥a"),
        ("a <= 1/3*b", "b", "1/3", "0.25", "a <= 0.25*b"),
        ("a <= b/3", "b", "1/3", 2, "a <= 2 b"),
        ("a <= c - 2 b", "b", 2, 3, "a <= c - 3 b"),
        ("c <= k a + b", "b", 1, 3, "c <= k a + 3 b"),
        ("c <= k a + b", "a", 2, 3, "c <= 1.5 k a + b"),
        ("c <= 0 k a + b", "a", 0, 4, "c <= 2 k a + b"),
        ("c <= (k - 1) a", "a", 1, 5, "c <= 5 (k - 1) a"),
        ("c <= 2 (a + b)", "a", 2, 6, "c <= 2 (3 a + b)"),
        ("a = b", "a", 1, 2, "2 a = b"),
        ("a <= 2 b <= c", "b", 2, 5, "a <= 5 b <= c"),
        ("a <= 0.6 (a + b)", "a", 1, 2, "2 a <= 0.6 (a + b)"),
        ("a <= (2)e1", "e1", 2, 3, "a <= 3 e1"),
        ('a <= "2 (x)"', "2 (x)", 1, 3, 'a <= 3 "2 (x)"'),
    ],
)
def test_one_multiple_changes_and_all_other_text_stays(text, name, before, after, expected):
    wall = WrittenWall(text, NAMES)
    assert wall.multiples(SLIDERS)[name] == Fraction(before)
    assert wall.changed({name: Fraction(after)}, SLIDERS) == expected
    assert WrittenWall(expected, NAMES).multiples(SLIDERS)[name] == Fraction(after)


def test_a_slider_at_zero_leaves_no_multiple_to_vary():
    wall, sliders = WrittenWall("c <= k a + b", NAMES), {"k": Fraction(0)}
    assert wall.multiples(sliders) == {"b": 1, "c": 1}
    with pytest.raises(InputError, match="slider at 0"):
        wall.changed({"a": Fraction(1)}, sliders)


def test_any_way_of_writing_a_term_scales_its_coefficient_and_no_other():
    random = Random(0)
    forms = ["#", "3#", "2/3 #", "#/4", "#*5", "k #", "#/k", "2/k #", "-#", "2*-#", "1/-2 #", "(#)", "3(#)/k", "#·2/7"]
    forms += ["(1/3) #", "(1 + k)#", "2 k*#*3", "1e-2 #", ".5 #", "# k/3", "2/3/5 #", "−2 × #", "(2)(3)#"]
    for _ in range(300):
        terms = [random.choice(forms).replace("#", name) for name in "abc"]
        text = random.choice(["{} <= {} + {}", "{} = {} - {}", "{}>=2({} − {})", "{} ≤ {} ≤ {}"]).format(*terms)
        index, value = random.randrange(3), Fraction(random.randint(-9, 9), random.randint(1, 7))
        wall = WrittenWall(text, NAMES)
        scale = value / wall.multiples(SLIDERS)[NAMES[index]]
        changed = wall.changed({NAMES[index]: value}, SLIDERS)
        before = read_walls(text, NAMES, SLIDERS)
        assert abs(wall.multiples(SLIDERS)[NAMES[index]]) == max(abs(row[index]) for row in before), text
        expected = [(*row[:index], row[index] * scale, *row[index + 1 :]) for row in before]
        assert read_walls(changed, NAMES, SLIDERS) == expected, (text, changed)
        assert WrittenWall(changed, NAMES).multiples(SLIDERS)[NAMES[index]] == value, (text, changed)
        assert changed.count("k") == text.count("k")
