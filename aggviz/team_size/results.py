"""All that a table of answers says about team size, whichever sizes are then asked about."""

from dataclasses import dataclass

from aggviz.errors import InputError
from aggviz.tables.intervals import FEWEST_UNITS
from aggviz.tables.progress import Progress, no_progress
from aggviz.tables.schema import Table, row_list
from aggviz.team_size.answers import Answers, for_some, read_answers
from aggviz.team_size.by_question import Average, ByQuestion
from aggviz.team_size.decision.drawn import Scoring, deals_for
from aggviz.team_size.decision.team import ModelTeams, logged_size
from aggviz.team_size.kinds import AnswerKind, kind_of
from aggviz.team_size.papers.results import PaperResults, diagnose
from aggviz.team_size.votes.counting import LARGEST_TEAM
from aggviz.text import counted, quoted, some_of

_MOST_WARNED = 3


@dataclass(frozen=True, eq=False)
class TeamResults:
    """`teams` holds each model by its name. Only the kind `log` has `papers`, which have warnings of their own."""

    answers: Answers
    teams: dict[str, ModelTeams]
    papers: PaperResults | None
    warnings: tuple[str, ...]

    @property
    def kind(self) -> AnswerKind:
        return self.answers.kind

    @property
    def all_warnings(self) -> list[str]:
        return [*self.warnings, *(self.papers.warnings if self.papers else ())]


def analyse_answers(
    table: Table, kind: AnswerKind | None = None, rule: Average = "mean", progress: Progress = no_progress
) -> TeamResults:
    """Work out each model's expected error at every team size that its answers allow.

    Args:
        table: Answers, read with `answer_schema` for this `kind`.
        kind: The kind of answer, or None for that which the table was read as.
        rule: How a team averages numbers.
        progress: Told the share done, and what is being done.

    Raises:
        InputError: If no row is usable, or there are too many models or rounds.
    """
    answers = read_answers(table, kind_of(table, kind))
    if answers.kind == "vote" and rule == "median":
        raise InputError("Votes have no median. Leave it out, or choose another kind of answer.")
    first = answers.frame[answers.is_first]
    pools = {str(name): ByQuestion.of(rows) for name, rows in first.groupby("model")}
    deals = deals_for(len(first), min(max(map(logged_size, pools.values())), LARGEST_TEAM))
    teams = {}
    for done, (name, pool) in enumerate(pools.items()):
        progress(done / len(pools), "Forming teams")
        teams[name] = ModelTeams(name, pool, Scoring(answers.kind, rule), deals, answers.model_losses.get(name))
    papers = diagnose(answers, pools, rule, progress) if answers.kind == "log" else None
    warnings = (*answers.warnings, *_rounds_used(answers), *_questions_used(answers, list(teams.values())))
    return TeamResults(answers, teams, papers, warnings)


def _rounds_used(answers: Answers) -> list[str]:
    frame, warnings = answers.frame, []
    first, later = frame[answers.is_first], frame.index[~answers.is_first]
    if (start := first["round"].iloc[0]) != 1:
        warnings.append(
            f"Round {start} is the lowest with a usable answer, so it is taken as the first, before any discussion "
            f"({row_list(first.index)})."
        )
    if answers.kind != "log" and len(later):
        warnings.append(f"Later rounds are studied only for the kind “log”. Not used: {row_list(later)}.")
    has_teams = answers.kind == "log" and "team" in frame and (frame["team"] != "").any()
    if not has_teams and (conditions := first["condition"].nunique()) > 1:
        warnings.append(f"The {conditions:,} conditions are pooled. To compare them, read that column as the model.")
    if answers.absent:
        names = some_of(list(map(quoted, answers.absent)))
        warnings.append(f"No usable first-round answer, and so no team curve: {names}.")
    return warnings


def _questions_used(answers: Answers, teams: list[ModelTeams]) -> list[str]:
    thinned = [team for team in teams if len(team.left_out)]
    cases = [
        f"{counted(len(team.left_out), 'question')} with fewer than {team.logged:,} answers"
        f"{for_some([team.name], len(teams))}, such as {quoted(answers.questions[team.left_out[0]])}"
        for team in thinned[:_MOST_WARNED]
    ]
    warnings = []
    if thinned:
        more = f"; and some for {counted(len(thinned) - len(cases), 'more model')}" if thinned[len(cases) :] else ""
        warnings.append(f"Left out, so that every team size is judged on the same questions: {'; '.join(cases)}{more}.")
    if len({team.answers.questions.tobytes() for team in teams}) > 1:
        warnings.append(
            "The models do not all have answers to the same questions. Each is scored on its own questions, and "
            "models are compared and mixed only on those that they share."
        )
    if few := [team.name for team in teams if len(team.answers.questions) < FEWEST_UNITS]:
        warnings.append(
            f"There are fewer than {FEWEST_UNITS} questions{for_some(few, len(teams))}, which is too few for intervals."
        )
    return warnings
