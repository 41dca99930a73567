"""One model's votes, question by question."""

from functools import cached_property

import numpy as np
import pandas as pd

from aggviz.report.findings import Listing
from aggviz.team_size.answers import Answers
from aggviz.team_size.decision.team import ModelTeams
from aggviz.team_size.votes.ballots import NO_VOTE, RIGHT, count_of, leading_wrong
from aggviz.team_size.votes.counting import Counts
from aggviz.text import clipped, counted

# Agents agree when at least this share of them give one answer.
AGREEMENT = 0.8
_MOST_LISTED = 25


class VotedQuestions:
    """Arrays here, and each `position`, follow the team's questions."""

    def __init__(self, answers: Answers, team: ModelTeams) -> None:
        self.team, self._answers = team, answers
        self.counts = team.answers.counts
        self.right, self.leading = count_of(RIGHT, team.answers), leading_wrong(team.answers)

    def name(self, position: int) -> str:
        return str(self._answers.questions[self.team.answers.questions[position]])

    def truth(self, position: int) -> str:
        return str(self._truths[self.team.answers.questions[position]])

    def tally(self, position: int) -> list[tuple[str, int, int]]:
        """Each different answer with its code and its votes, the most common first."""
        start = self.team.answers.starts[position]
        codes, votes = np.unique(self.team.answers.errors[start : start + self.counts[position]], return_counts=True)
        names = {RIGHT: self.truth(position), NO_VOTE: ""}
        tally = [
            (names[code] if code in names else str(self._answers.labels[code]), code, count)
            for code, count in zip(codes.astype(int).tolist(), votes.tolist(), strict=True)
        ]
        return sorted(tally, key=lambda entry: -entry[2])

    @cached_property
    def worst_first(self) -> Counts:
        """Positions, by how far the leading wrong answer is ahead."""
        return np.argsort((self.right - self.leading) / self.counts, kind="stable")

    @cached_property
    def agreed_wrong(self) -> Counts:
        """Positions, the firmest agreement first."""
        shares = np.where(self.counts > 1, self.leading / self.counts, 0)
        return np.argsort(-shares, kind="stable")[: np.count_nonzero(shares >= AGREEMENT)]

    def agreed_wrong_frame(self, most: int | None = None) -> pd.DataFrame:
        rows = [
            (self.name(at), self.tally(at)[0][0], self.leading[at], self.counts[at], self.truth(at))
            for at in self.agreed_wrong[:most]
        ]
        return pd.DataFrame(rows, columns=["question", "answer", "votes", "answers", "truth"])

    def agreed_wrong_listing(self) -> Listing:
        rows = [
            (clipped(question, 110), clipped(answer, 40), f"{votes:,} of {answers:,}", clipped(truth, 40))
            for question, answer, votes, answers, truth in self.agreed_wrong_frame(_MOST_LISTED).to_numpy()
        ]
        rest = len(self.agreed_wrong) - len(rows)
        caption = f"At least {AGREEMENT:.0%} of the answers are the same wrong one. Check that the truth is right."
        caption += f" The list leaves out {counted(rest, 'more question')}." if rest else ""
        return Listing(
            "Where the agents agree and are wrong", ("Question", "They say", "Votes", "Truth"), rows, caption
        )

    @cached_property
    def _truths(self) -> pd.Series:
        frame = self._answers.frame
        return frame[frame["model"] == self.team.name].drop_duplicates("question").set_index("question")["truth"]
