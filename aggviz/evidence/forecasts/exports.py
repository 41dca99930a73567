"""What can be taken away from a study: repaired and gated forecasts as tables, and any clique as a scene."""

import numpy as np
import pandas as pd

from aggviz.coherence.gate import Action, is_flagged
from aggviz.evidence.forecasts.cliques import Indices
from aggviz.evidence.forecasts.study import Study
from aggviz.scene.model import Scene

_DIGITS = 12


def repaired_table(study: Study) -> pd.DataFrame:
    """A row per forecast. `probability` is repaired: for a panel, within each forecaster's own answers."""
    every = np.arange(len(study.figures.repaired))
    return _forecast_rows(study, every).assign(probability=study.figures.repaired.round(_DIGITS))


def gated_table(study: Study, threshold: float, action: Action) -> pd.DataFrame:
    """A row per question, with what the gate lets out. A panel passes through it by its one seeded routing."""
    figures = study.figures
    questions = np.flatnonzero(figures.drawn >= 0)
    clique, used = study.cliques.questions.clique[questions], figures.drawn[questions]
    quoted = np.where(study.seating.routed[clique], study.cliques.forecasts.mean[used], figures.repaired[used])
    residuals = figures.cliques["drawn"].to_numpy()[clique]
    flagged = is_flagged(residuals, threshold)
    replaced = {"monitor": quoted, "repair": figures.drawn_repair[questions], "abstain": np.full(len(used), np.nan)}
    return _forecast_rows(study, used).assign(
        probability=np.where(flagged, replaced[action], quoted).round(_DIGITS),
        residual=residuals.round(_DIGITS),
        flagged=np.where(flagged, "yes", "no"),
    )


def clique_scene(study: Study, clique: int) -> Scene:
    """The clique, under its worst routing if it is a panel. The scene's residual is the one in the table."""
    cliques, forecasts = study.cliques, study.cliques.forecasts
    span = cliques.span(clique)
    used = study.figures.worst[span]
    owners, routed_to = pd.factorize(forecasts.forecaster[used])
    names = forecasts.forecasters[routed_to].tolist()
    aggregation = {"rule": "owner", "owners": owners.tolist()}
    if study.seating.routed[clique]:
        note = "Each question as its owner answered it. The other agents only repeat that answer."
        outputs = [forecasts.mean[used]] * len(names)
        _, relations = cliques.logics[cliques.logic[clique]]
        if any(len(set(owners[list(relation.questions)])) == 1 for relation in relations):
            # An owner would repair a relation that it sees whole, but a table takes a routed quote as given.
            names, outputs, aggregation = [" + ".join(names)], outputs[:1], {"rule": "addition"}
            note = "Each question as its forecaster answered it."
    else:
        note = "A panel under its worst routing. Each forecaster’s own answers were first made coherent."
        rows = np.arange(*np.searchsorted(forecasts.question, [span.start, span.stop]))
        outputs = [study.figures.repaired[rows[forecasts.forecaster[rows] == who]] for who in routed_to]
    return Scene.from_dict(
        {
            "version": 1,
            "title": cliques.name[clique],
            "note": note,
            "dimensions": cliques.questions.name[span].tolist(),
            "agents": [
                {"name": name, "output": output.round(_DIGITS).tolist()}
                for name, output in zip(names, outputs, strict=True)
            ],
            "aggregation": aggregation,
            "relations": cliques.relation_texts(clique),
        }
    )


def _forecast_rows(study: Study, rows: Indices) -> pd.DataFrame:
    cliques, forecasts = study.cliques, study.cliques.forecasts
    question = forecasts.question[rows]
    clique = cliques.questions.clique[question]
    return pd.DataFrame(
        {
            "clique": cliques.name[clique],
            "relation": cliques.relation_cell[clique],
            "question": cliques.questions.name[question],
            "forecaster": forecasts.forecasters[forecasts.forecaster[rows]],
            "outcome": pd.Series(cliques.questions.outcome[question]).astype("Int8"),
            "original": forecasts.mean[rows].round(_DIGITS),
        }
    )
