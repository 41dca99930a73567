"""What can be taken away from an audit: repaired and gated forecasts as tables, and any clique as a scene."""

import numpy as np
import pandas as pd

from aggviz.coherence.gate import Action, is_flagged
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.arrays import Indices
from aggviz.geometry.tolerance import DUST_PLACES
from aggviz.scene.scene import Scene


def repaired_table(audit: TableAudit) -> pd.DataFrame:
    """A row per forecast. `probability` is repaired: for a panel, within each forecaster's own answers."""
    every = np.arange(len(audit.results.repaired))
    return _forecast_rows(audit, every).assign(probability=audit.results.repaired.round(DUST_PLACES))


def gated_table(audit: TableAudit, threshold: float, action: Action) -> pd.DataFrame:
    """A row per question, with what the gate lets out. A panel passes through it by its one seeded routing."""
    results = audit.results
    questions = np.flatnonzero(results.drawn >= 0)
    clique, used = audit.cliques.questions.clique[questions], results.drawn[questions]
    quoted = np.where(audit.membership.routed[clique], audit.cliques.forecasts.mean[used], results.repaired[used])
    residuals = results.cliques["drawn"].to_numpy()[clique]
    flagged = is_flagged(residuals, threshold)
    replaced = {"monitor": quoted, "repair": results.drawn_repair[questions], "abstain": np.full(len(used), np.nan)}
    return _forecast_rows(audit, used).assign(
        probability=np.where(flagged, replaced[action], quoted).round(DUST_PLACES),
        residual=residuals.round(DUST_PLACES),
        flagged=np.where(flagged, "yes", "no"),
    )


def clique_scene(audit: TableAudit, clique: int) -> Scene:
    """The clique, under its worst routing if it is a panel. The scene's residual is the one in the table."""
    cliques, forecasts = audit.cliques, audit.cliques.forecasts
    span = cliques.span(clique)
    used = audit.results.worst[span]
    owners, routed_to = pd.factorize(forecasts.forecaster[used])
    names = forecasts.forecasters[routed_to].tolist()
    aggregation = {"rule": "owner", "owners": owners.tolist()}
    if audit.membership.routed[clique]:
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
        outputs = [audit.results.repaired[rows[forecasts.forecaster[rows] == who]] for who in routed_to]
    return Scene.from_dict(
        {
            "version": 1,
            "title": cliques.name[clique],
            "note": note,
            "dimensions": cliques.questions.name[span].tolist(),
            "agents": [
                {"name": name, "output": output.round(DUST_PLACES).tolist()}
                for name, output in zip(names, outputs, strict=True)
            ],
            "aggregation": aggregation,
            "relations": cliques.relation_texts(clique),
        }
    )


def _forecast_rows(audit: TableAudit, rows: Indices) -> pd.DataFrame:
    cliques, forecasts = audit.cliques, audit.cliques.forecasts
    question = forecasts.question[rows]
    clique = cliques.questions.clique[question]
    return pd.DataFrame(
        {
            "clique": cliques.name[clique],
            "relation": cliques.relation_cell[clique],
            "question": cliques.questions.name[question],
            "forecaster": forecasts.forecasters[forecasts.forecaster[rows]],
            "outcome": pd.Series(cliques.questions.outcome[question]).astype("Int8"),
            "original": forecasts.mean[rows].round(DUST_PLACES),
        }
    )
