import pytest

from aggviz import analyse, example
from aggviz.analysis.certificates import certificate


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("binding-by-addition", "its own reward, 1 × makes the case, at budget 1"),
        ("balanced-rewards", "its own balanced reward, and to the linear reward"),
    ],
)
def test_a_certificate_tells_an_agents_own_reward_from_another(name, words):
    analysis = analyse(example(name))
    assert words in certificate(analysis, analysis.agents[0])


def test_costs_that_round_alike_are_told_apart():
    analysis = analyse(example("parameters").set("parameters/q/value", 0.5001))
    assert "costs 0.0002 less" in certificate(analysis, analysis.aggregate)
