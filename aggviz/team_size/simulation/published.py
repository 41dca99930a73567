"""What Fortuna and Bertalanič report. These are their figures: nothing here computes or checks them."""

from aggviz.report.findings import Listing
from aggviz.team_size.papers.variance import REFERENCE_TEAM
from aggviz.team_size.simulation.team import from_split
from aggviz.text import percent_text

SHARED_FRACTION = 0.906
SHARED_ERROR = 2.64
PRESET = from_split(SHARED_FRACTION, SHARED_ERROR, REFERENCE_TEAM)

SCOPE = (
    "Fortuna and Bertalanič, arXiv:2611.16315. They tested 15 open-weight models, of 3B to 72B parameters, on 529 "
    "Fermi questions. Other models and tasks may differ."
)
FIGURES = (
    f"The median shared fraction ρ is {SHARED_FRACTION}, with √A = {SHARED_ERROR}: 30 agents are worth 1.10.",
    "A team of 30 cuts the error (MAE@5) by a median 1.7%. With unbiased errors it would cut 74–79%.",
    "Compression slopes lie between −0.21 and −0.48, and cross zero near a truth of 10^6.3, about 2 million.",
    "Debate cuts the interquartile range within teams of five by 93%, and leaves shared error unchanged: the median "
    "change in A is −0.9%, and runs from −5.1% to +8.0%. Revising alone gains as much as debate. "
    "A parser sometimes showed debaters a wrong value from a peer.",
    "Different models' errors still correlate at 0.591, at which 30 agents are worth 1.65.",
    "A mix of five similar models is 6.6% better than their own teams, but is not shown to beat the best of them.",
)


def beside_simulation() -> Listing:
    """The paper's gains next to what the preset gives."""
    team = percent_text(1 - float(PRESET.team_error(REFERENCE_TEAM)) / PRESET.single_error)
    unbiased = percent_text(1 - float(PRESET.unbiased_error(REFERENCE_TEAM)) / PRESET.single_error)
    return Listing(
        "Error cut by a team of 30",
        ("", "Published", "Simulated from ρ and √A"),
        [("These agents", "1.7%", team), ("If unbiased", "74–79%", unbiased)],
        "The simulation has normal errors and no cap on them. It is not tuned to match the paper.",
    )
