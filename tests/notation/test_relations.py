from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aggviz import InputError
from aggviz.notation.relations import parse_relation, write_relation

NAMES = ("a", "b", "c")
CORNERS = list(product((0, 1), repeat=3))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("a", lambda a, b, c: a),
        ("not a and b or c", lambda a, b, c: ((not a) and b) or c),
        ("not (a and b)", lambda a, b, c: not (a and b)),
        ("a -> b -> c", lambda a, b, c: not a or not b or c),
        ("a or b → c", lambda a, b, c: not (a or b) or c),
        ("a <-> b -> c", lambda a, b, c: a == (not b or c)),
        ("a<->b<->c", lambda a, b, c: (a == b) == c),
        (' Partition( a,"b" , c ) ', lambda a, b, c: a + b + c == 1),
        ("conjunction(c, a, b)", lambda a, b, c: b == (a and c)),
    ],
)
def test_text_means_what_it_says(text, meaning):
    assert parse_relation(text, NAMES).holds(np.array(CORNERS)).tolist() == [bool(meaning(*w)) for w in CORNERS]


@given(st.lists(st.text(min_size=1) | st.sampled_from(["not", "same", "android", "वर्षा"]), min_size=2, unique=True))
def test_any_names_survive_being_written_and_read(names):
    assert parse_relation(write_relation("partition", names), tuple(names)).questions == tuple(range(len(names)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "is empty"),
        ("partiton(a, b)", "Did you mean partition"),
        ("implies(a, b, c)", "takes 2 names, not 3"),
        ("conjunction(a, b)", "at least 3"),
        ("exclusive(a, b, a)", "names a twice"),
        ("same(a, d)", "Unknown name d"),
        ("partition", "needs its questions in brackets"),
        ("(a and b", "never closed"),
        ('a and "b', "quote at character 7"),
        ("a and", "ends too early"),
        ("a & b", "Did not expect & at character 3"),
        ("a b", "Did not expect b"),
        ("not " * 5000 + "a", "nested deeper"),
        ("a -> " * 5000 + "a", "nested deeper"),
        ("a or " * 20_000 + "a", "longer than the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_text_gets_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_relation(text, NAMES)


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*'ab(),"\\ 1\n\0', "not ", " and ", " or ", "->", "<->", "same", "partition"])))
def test_any_text_gives_a_relation_or_our_error(pieces):
    with suppress(InputError):
        assert parse_relation("".join(pieces), NAMES).holds(np.array(CORNERS)).shape == (8,)
