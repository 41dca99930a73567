"""The lessons that ship."""

import random
import re

import pytest

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.lessons.cautions import cautions
from aggviz.lessons.dragging import draggable
from aggviz.lessons.files import read_lesson, write_readably
from aggviz.lessons.library import library
from aggviz.lessons.numbers import text_of, value_of
from aggviz.lessons.pictures import analysed, solution, start, with_changes
from aggviz.lessons.tasks import passes
from aggviz.lessons.typesetting import typeset
from aggviz.team_size.simulation import published
from aggviz.whatif.conditions import holds
from tests.lessons.samples import filled

STEPS = {f"{name}-{at}": step for name, lesson in library().items() for at, step in enumerate(lesson.steps, 1)}
every_step = pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)


@pytest.mark.parametrize("lesson", library().values(), ids=library())
def test_a_lesson_passes_the_readers_checks(lesson):
    assert read_lesson(write_readably(lesson)) == lesson


@every_step
def test_the_start_fails_the_task_and_the_solution_passes_it(step):
    assert step.predict
    assert step.task
    assert not passes(step.task, start(step))
    assert passes(step.task, solution(step))


@every_step
def test_the_solution_changes_only_what_the_reader_can_drag(step):
    assert len(draggable(step)) == 1
    assert list(cautions(step, typeset)) == []


@pytest.mark.parametrize(
    ("name", "changes", "shown", "passing"),
    [
        # 3 / (1 + 2ρ), with ρ = 2.64² / (2.64² + 0.85²), is 1.0668.
        ("shared-error-4", {"team_size": 3}, "1.07", True),
        ("shared-error-4", {"team_size": 2}, "1.05", False),
        # 30 / (1 + 29ρ), with ρ = s² / (s² + 1), is 1.2021 at s = 2.18.
        ("shared-error-3", {"shared": 2.18}, "1.2", True),
        ("shared-error-3", {"shared": 2.14}, "1.21", False),
    ],
)
def test_a_task_is_judged_on_the_number_that_shows(name, changes, shown, passing):
    picture = with_changes(STEPS[name], changes)
    assert (text_of("worth", picture), passes(STEPS[name].task, picture)) == (shown, passing)


def test_a_wall_that_allows_all_24_lectures_passes_for_at_least_16():
    picture = analysed(with_changes(STEPS["binding-1"], {"constraints": ["vision <= 3 theory"]}))
    assert value_of("team/0", picture) == 24
    assert passes(STEPS["binding-1"].task, picture)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("coherence-1", {"agents": [{"output": [0.85, 1.05]}, {"output": [0.4, 0.6]}]}),
        ("coherence-3", {"aggregation": {"rule": "point", "point": [1.05, 1.05]}}),
    ],
)
def test_a_chance_above_one_passes_no_task(name, changes):
    assert not passes(STEPS[name].task, analysed(with_changes(STEPS[name], changes)))


@every_step
def test_every_number_is_computed_or_cited_or_a_bound_of_the_task(step):
    def typed(*texts):
        unmarked = re.sub(r"\{\{.*?\}\}|[Aa]gent [12]|marked 1", "", " ".join(texts))
        return re.findall(r"\d+(?:\.\d+)?%?", unmarked)

    task, predict = step.task, step.predict
    bounds = {bound for check in task.checks for bound in (check.min, check.max)}
    for number in typed(task.ask, task.hint, *(check.label or "" for check in task.checks)):
        value = float(number.rstrip("%"))
        if "%" in number:
            value /= 100
        assert value in bounds
    if typed(step.title, step.text, predict.question, *predict.choices, predict.why, task.done, *step.readout or ()):
        assert "arXiv:" in step.source


@every_step
def test_no_quoted_number_is_missing(step):
    for text, picture in ((step.text, start), (step.predict.why, start), (step.task.done, solution)):
        assert filled(text, picture(step)).count("none") == text.count("none")


@pytest.mark.parametrize(
    ("name", "at_start", "when_solved"),
    [
        ("prompts-4", "aggregate_feasible, not aggregate_elicitable", "aggregate_elicitable"),
        ("support-1", "agents_agree, no_mechanism", "expanding"),
        ("support-2", "expanding, support_expansion", "other_features"),
        ("support-3", "expanding", "other_features"),
        ("support-4", "aggregate_empty", "not support_expansion"),
        ("feasibility-2", "feasibility_expansion", "not feasibility_expansion"),
        ("feasibility-3", "agents_feasible, aggregate_feasible", "not agents_feasible"),
        ("feasibility-4", "no_mechanism", "expanding"),
        ("binding-1", "aggregate_binding", "aggregate_binding"),
        ("binding-2", "expanding, binding_set_contraction, aggregate_feasible, not support_expansion", "agents_agree"),
        ("binding-3", "expanding", "other_features"),
        ("binding-4", "no_mechanism", "not support_expansion, not aggregate_binding"),
        ("power-1", "support_expansion, no_mechanism", "necessary_condition"),
        ("power-2", "other_features, power", "expanding"),
        ("power-3", "mechanism_only, not power", "agent_not_elicitable"),
        ("power-5", "aggregate_feasible", "expanding"),
        ("coherence-1", "agents_coherent, not coherent", "agents_coherent"),
        ("coherence-2", "dutch_book", "dutch_book"),
        ("coherence-4", "dutch_book", "not dutch_book"),
        ("coherence-5", "dutch_book", "dutch_book"),
    ],
)
def test_what_a_step_says_in_words_is_what_the_analysis_finds(name, at_start, when_solved):
    for claims, picture in ((at_start, start), (when_solved, solution)):
        assert [claim for claim in claims.split(", ") if not holds(claim, picture(STEPS[name]))] == []


@pytest.mark.parametrize("name", ["feasibility-3", "power-4"])
def test_where_a_step_says_never_no_allowed_agents_cross_a_wall(name):
    rng, scene = random.Random(0), STEPS[name].scene
    teams = [[{"output": [rng.randrange(9) for _ in scene.dimensions]} for _ in range(2)] for _ in range(150)]
    analyses = [SceneAnalysis(scene.set("agents", team)) for team in teams]
    allowed = [analysis for analysis in analyses if holds("agents_feasible", analysis)]
    assert len(allowed) > 20
    assert all(holds("aggregate_feasible", analysis) for analysis in allowed)


def test_the_simulation_has_the_published_split():
    measured = start(STEPS["shared-error-4"])
    assert value_of("shared_fraction", measured) == pytest.approx(published.SHARED_FRACTION, abs=5e-4)
    assert value_of("floor", measured) == published.SHARED_ERROR
    assert value_of("worth", start(STEPS["shared-error-3"])) == pytest.approx(30 / (1 + 29 / 2))
