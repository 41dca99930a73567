"""The simulation's controls and sentences."""

from typing import NamedTuple

from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.team_size.effective_size import effective_size
from aggviz.team_size.simulation.team import SimulatedTeam
from aggviz.text import number, percent_text


class Slider(NamedTuple):
    label: str
    step: float
    hint: str


SLIDERS = {
    "team_size": Slider("Team size", 1, "how many answers are averaged"),
    "bias": Slider("Bias μ", 0.05, "too high, or too low, on every question"),
    "shared": Slider("Shared error √A", 0.02, "all agents miss a question the same way"),
    "noise": Slider("Noise √B", 0.05, "each answer's own luck"),
    "compression": Slider("Compression", 0.01, "small things guessed high, large things low"),
    "correlation": Slider("Correlation between models", 0.05, "1 for copies; less if each is another model"),
    "debate": Slider("Debate", 0.05, "how far members move towards each other"),
}


def answer(team: SimulatedTeam) -> str:
    if team.single_error < NEGLIGIBLE:
        return "Every simulated agent is exactly right, so more agents have nothing left to buy."
    if team.scatter == 0:
        return "More simulated agents do no better than one: without noise, they all give the same wrong answer."
    if team.floor < NEGLIGIBLE:
        return (
            "The simulated answers gather on the truth, so more agents can remove all of one agent's error. "
            "A team of 100 gets 90% of that."
        )
    return (
        f"A simulated team can cut one agent's error by {percent_text(team.possible_gain)} at most, because its "
        f"members all miss the same way. A team of {team.enough} gets 90% of that."
    )


def detail(team: SimulatedTeam) -> str:
    size, fraction = team.team_size, team.shared_fraction
    sentences = []
    if size > 1 and team.single_error >= NEGLIGIBLE:
        cut = percent_text(1 - float(team.team_error(size)) / team.single_error)
        sentences.append(f"This team of {size} cuts it by {cut}.")
    if fraction is not None:
        worth = f", so bias aside, {size} agents are worth {number(effective_size(size, fraction))}" if size > 1 else ""
        sentences.append(f"The shared fraction ρ is {number(round(fraction, 3))}{worth}.")
    if team.debate:
        sentences.append("Debate makes members agree, and leaves the team's answer where it was.")
    return " ".join(sentences)


def centre_text(team: SimulatedTeam) -> str:
    """The dragged point, for a screen reader."""

    def miss(error: float) -> str:
        if abs(error) < NEGLIGIBLE:
            return "right"
        return f"{number(10 ** abs(error), 2)} times too {'high' if error > 0 else 'low'}"

    first, second = map(miss, team.centre)
    return f"Where answers gather: {first} on question 1, {second} on question 2"
