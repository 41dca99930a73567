import re
from itertools import product

import numpy as np
import pytest

from aggviz.notation.chains import chain_warning
from aggviz.notation.relations import parse_relation

NAMES = ("a", "b", "c", "d", "x -> y")
WORLDS = np.array(list(product((0, 1), repeat=len(NAMES))))


def truth(text):
    return parse_relation(text, NAMES).holds(WORLDS).tolist()


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *(
            (f"a {one} b {other} c", "(a -> b) and (b -> c)")
            for one, other in product(("->", "=>", "→", "⇒"), repeat=2)
        ),
        ("a->b->c->d", "(a -> b) and (b -> c) and (c -> d)"),
        ("(a -> b -> c)", "(a -> b) and (b -> c)"),
        ("a -> b and b -> c", "(a -> b) and (b -> c)"),
        ('not a -> (b or c) -> "x -> y"', '(a or b or c) and ((b or c) -> "x -> y")'),
        ("a <-> b ⇔ c", "(a <-> b) and (b <-> c)"),
        ("a -> b <=> c", "(a -> b) and (b <-> c)"),
    ],
)
def test_a_chain_is_told_how_it_is_read_and_how_to_write_the_steps(text, meant):
    _, read, cure = re.findall("“(.*?)”", chain_warning(text))
    assert truth(read) == truth(text)
    assert truth(cure) == truth(meant) != truth(text)
    assert not chain_warning(read)
    assert not chain_warning(cure)


def test_a_chain_is_found_inside_a_formula():
    assert chain_warning("d or not (a -> b -> c)").startswith("“a -> b -> c” is read as “a -> (b -> c)”")


@pytest.mark.parametrize("text", ["a -> b", "(a -> b) -> c", 'a -> "x -> y"', "implies(a, b)", "c <-> (a -> b)"])
def test_grouped_arrows_get_no_warning(text):
    assert not chain_warning(text)
