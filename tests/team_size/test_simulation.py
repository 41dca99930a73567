import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aggviz.team_size.simulation import published
from aggviz.team_size.simulation import team as simulation
from aggviz.team_size.simulation.boards import spot_of
from aggviz.team_size.simulation.messages import edited
from aggviz.team_size.simulation.picture import picture_html
from aggviz.team_size.simulation.team import RANGES, SimulatedTeam

RICH = SimulatedTeam(team_size=7, bias=0.5, shared=1.2, noise=0.9, compression=0.2, correlation=0.6, debate=0.4)
any_changes = st.fixed_dictionaries(
    {name: st.one_of(st.sampled_from(ends), st.floats(*ends), st.just(0)) for name, ends in RANGES.items()}
)


def test_simulated_answers_have_the_errors_that_the_curves_show(monkeypatch):
    monkeypatch.setattr(simulation, "_standard_answers", lambda: np.random.default_rng(0).normal(size=(40_000, 7, 2)))
    members, teams = RICH.sample()
    assert teams.mean(axis=0) == pytest.approx(RICH.centre, abs=0.01)
    assert np.sqrt(np.mean(teams**2)) == pytest.approx(RICH.team_error(7), rel=0.005)
    assert np.sqrt(np.mean(members**2)) == pytest.approx(RICH.member_error(7), rel=0.005)


def test_debate_moves_members_and_not_teams():
    members, teams = replace(RICH, debate=1).sample()
    np.testing.assert_allclose(members, teams)
    np.testing.assert_allclose(teams, RICH.sample()[1])


def test_unlike_models_lower_the_floor_and_not_one_agents_error():
    copies, mixed = SimulatedTeam(), SimulatedTeam(correlation=0.3)
    assert mixed.single_error == pytest.approx(copies.single_error)
    assert mixed.floor < copies.floor


@pytest.mark.parametrize("settings", [RICH, SimulatedTeam(bias=0, shared=0), published.PRESET])
def test_enough_is_the_smallest_team_with_nine_tenths_of_the_gain(settings):
    gains = 1 - settings.team_error(np.arange(1, 200)) / settings.single_error
    assert settings.enough == 1 + np.argmax(gains >= 0.9 * settings.possible_gain - 1e-12)


def test_the_preset_has_the_papers_split_and_is_not_tuned_to_its_gains():
    assert (published.PRESET.shared_fraction, published.PRESET.floor) == pytest.approx((0.906, 2.64))
    assert [row[1:] for row in published.beside_simulation().rows] == [("1.7%", "4.7%"), ("74–79%", "82%")]


@pytest.mark.parametrize("target", [(2, -1), (-1.5, 2.5), (0, 0)])
def test_a_drag_puts_the_centre_under_the_pointer(target):
    assert edited(RICH, {"kind": "drag", "to": spot_of(*target)[:2], "snap": True}).centre == pytest.approx(target)


@given(any_changes)
def test_every_setting_can_be_drawn_and_described(changes):
    settings = SimulatedTeam()
    for name, value in changes.items():
        settings = edited(settings, {"kind": "parameter", "name": name, "value": str(value)})
    assert not re.search(r"\b(nan|inf)\b", picture_html(settings, ["centre", *RANGES], verdict=True))


def test_a_lesson_can_hide_controls_and_the_verdict():
    html = picture_html(SimulatedTeam(), ["team_size"], verdict=False)
    assert re.findall(r'data-(?:parameter|handle)="(\w+)"', html) == ["team_size"]
    assert 'role="status"' not in html


def test_the_published_figures_follow_from_one_another():
    text = " ".join(published.FIGURES)
    for correlation in (0.906, 0.591):
        assert re.search(rf"{correlation}.{{0,40}} 30 agents are worth {30 / (1 + 29 * correlation):.2f}", text)
    assert "leaves shared error unchanged" in text
