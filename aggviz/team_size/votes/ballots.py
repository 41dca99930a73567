"""Votes as codes: `RIGHT`, `NO_VOTE`, or a number above 0 that stands for one wrong answer."""

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.team_size.by_question import ByQuestion
from aggviz.team_size.votes.counting import Counts, Rivals, chance_right

RIGHT, NO_VOTE = 0, -1
_QUESTIONS_AT_ONCE = 2500


def count_of(code: int, ballots: ByQuestion) -> Counts:
    return np.add.reduceat(ballots.errors == code, ballots.starts, dtype=np.int64)


def wrong_answers(ballots: ByQuestion) -> tuple[Counts, Counts]:
    """For each different wrong answer to each question: the question's position, and the answer's votes."""
    is_new = np.diff(ballots.errors, prepend=np.nan) != 0
    is_new[ballots.starts] = True
    firsts = np.flatnonzero(is_new)
    is_wrong = ballots.errors[firsts] > RIGHT
    positions = np.searchsorted(ballots.starts, firsts, side="right") - 1
    return positions[is_wrong], np.diff(firsts, append=len(is_new))[is_wrong]


def leading_wrong(ballots: ByQuestion) -> Counts:
    """For each question, the votes for its most common wrong answer."""
    leading = np.zeros(len(ballots.counts), dtype=np.int64)
    np.maximum.at(leading, *wrong_answers(ballots))
    return leading


def exact_errors(ballots: ByQuestion, largest: int) -> Floats:
    """By question, the chance that a team of 1 to `largest` of its answers is wrong."""
    errors = []
    for start in range(0, len(ballots.counts), _QUESTIONS_AT_ONCE):
        some = ballots.only(ballots.questions[start : start + _QUESTIONS_AT_ONCE])
        positions, votes = wrong_answers(some)
        distinct, column = np.unique(votes, return_inverse=True)
        having = np.zeros((len(some.counts), len(distinct)), dtype=np.int64)
        np.add.at(having, (positions, column), 1)
        errors.append(
            1 - chance_right(count_of(RIGHT, some), Rivals(distinct, having, count_of(NO_VOTE, some)), largest)
        )
    return np.vstack(errors)


def team_errors(members: Floats) -> Floats:
    """From codes whose last axis is a team's members: the chance that the team is wrong, with ties split evenly."""
    codes = np.sort(members, axis=-1)
    place = np.arange(codes.shape[-1])
    first_alike = np.maximum.accumulate(np.where(np.diff(codes, prepend=np.nan) != 0, place, 0), axis=-1)
    votes_so_far = np.where(codes == NO_VOTE, 0, place - first_alike + 1)
    most = votes_so_far.max(axis=-1, keepdims=True)
    winners = votes_so_far == most
    errors: Floats = 1 - (winners & (codes == RIGHT)).sum(axis=-1) / winners.sum(axis=-1)
    return errors
