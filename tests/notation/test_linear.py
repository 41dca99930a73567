from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aggviz.geometry.exact import ray
from aggviz.notation.linear import read_number, read_walls
from aggviz.notation.names import rename_in
from aggviz.notation.writing import read_list, write_number, write_wall

Q = {"q": Fraction(3, 5)}


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (0.1, "1/10"),
        ("1/3", "1/3"),
        ("1 - q", "2/5"),
        ("2e1", 20),
        ("-(1 − q) × 5", -2),
        ("2q/3", "2/5"),
        (" .5 ", "1/2"),
    ],
)
def test_numbers_are_exact(written, value):
    assert read_number(written, Q) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("2a <= b + c/3", [[2, -1, "-1/3"]]),
        ("a ≥ 0.5*b", [[-1, "1/2", 0]]),
        ("a = c", [[1, 0, -1], [-1, 0, 1]]),
        ("a <= b ≤ 2c", [[1, -1, 0], [0, 1, -2]]),
        ('c <= q(a + "b")', [["-3/5", "-3/5", 1]]),
        ("1/2a - b - c <= 0", [["1/2", -1, -1]]),
        ("a + 1 <= b + 1", [[1, -1, 0]]),
        ("(" * 900 + "a" + ")" * 900 + " <= b", [[1, -1, 0]]),
    ],
)
def test_text_gives_these_walls(text, walls):
    assert read_walls(text, ("a", "b", "c"), Q) == [tuple(map(Fraction, wall)) for wall in walls]


@given(
    st.lists(
        st.text(min_size=1) | st.sampled_from(["e", "e1", "and", "हिन्दी", "深度"]), min_size=3, max_size=3, unique=True
    ),
    st.lists(st.fractions(-5000, 5000, max_denominator=99), min_size=3, max_size=3).filter(any),
)
def test_a_written_wall_reads_back_whatever_the_names(names, wall):
    assert [ray(found) for found in read_walls(write_wall(wall, names), tuple(names), {})] == [ray(wall)]


@given(st.fractions(-(10**6), 10**6, max_denominator=10**9))
def test_a_written_number_reads_back_exactly(value):
    assert read_number(write_number(value), {}) == value


def test_renaming_changes_whole_tokens_only():
    assert rename_in('2e1 + e1+ "e1" <= 3e1x and', "e1", "a b") == '2e1 + "a b"+ "a b" <= 3e1x and'
    assert rename_in('a and "and"', "and", "b") == "a and b"


@pytest.mark.parametrize("text", ["1, 0.5, 1/3", "[1,0.5,1/3]", "(1, 0.5, 1/3)", "1 0.5\t1/3", " 1 , 0.5 , 1/3, "])
def test_lists_as_people_type_them(text):
    assert read_list(text) == [1, 0.5, "1/3"]
