"""What can be taken away from an audit: pooled, repaired and gated forecasts as tables, and any clique as a scene."""

import numpy as np
import pandas as pd

from aggviz.coherence.gate import Action, is_flagged
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.arrays import Floats, Indices
from aggviz.geometry.tolerance import DUST_PLACES
from aggviz.scene.scene import Scene
from aggviz.text import number


def pooled_table(audit: TableAudit) -> pd.DataFrame:
    """A row per question of each audited clique. `probability` is the mean of its members' repaired answers.

    That is coherent or, with conditional questions, has been repaired again. So the table audits as coherent.
    """
    forecasts = audit.cliques.forecasts
    used = np.flatnonzero(audit.used)
    questions, first, question, members = np.unique(
        forecasts.question[used], return_index=True, return_inverse=True, return_counts=True
    )
    rows = _forecast_rows(audit, used[first])
    alone = members == 1
    return rows.assign(
        forecaster=rows["forecaster"].where(alone, "pooled"),
        original=rows["original"].where(alone, _tidy(np.bincount(question, forecasts.mean[used]) / members)),
        probability=_tidy(audit.results.pooled[questions]),
    )


def repaired_table(audit: TableAudit) -> pd.DataFrame:
    """A row per forecast. `probability` is repaired: for a panel, within each forecaster's own answers."""
    every = np.arange(len(audit.results.repaired))
    return _forecast_rows(audit, every).assign(probability=_tidy(audit.results.repaired))


def gated_table(audit: TableAudit, threshold: float, action: Action) -> pd.DataFrame:
    """A row per question, with what the gate lets out. A panel passes through it by one seeded routing, as given."""
    results = audit.results
    questions = np.flatnonzero(results.drawn >= 0)
    rows = _forecast_rows(audit, results.drawn[questions])
    given = rows["original"].to_numpy()
    residuals = results.cliques["drawn_as_given"].to_numpy()[audit.cliques.questions.clique[questions]]
    flagged = is_flagged(residuals, threshold)
    replaced = {
        "monitor": given,
        "repair": _tidy(results.drawn_repair[questions]),
        "abstain": np.full(len(rows), np.nan),
    }
    return rows.assign(
        probability=np.where(flagged, replaced[action], given),
        residual=_tidy(residuals),
        flagged=np.where(flagged, "yes", "no"),
    )


def clique_scene(audit: TableAudit, clique: int) -> Scene:
    """The clique, under its worst routing if it is a panel. The scene's residual is that routing's."""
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
        asked = [list(relation.questions) for relation in relations if max(relation.questions) < len(owners)]
        if any(len(set(owners[questions])) == 1 for questions in asked):
            # An owner would repair a relation that it sees whole, but a table takes a routed quote as given.
            names, outputs, aggregation = [" + ".join(names)], outputs[:1], {"rule": "addition"}
            note = "Each question as its forecaster answered it."
    else:
        worst, mean = (number(round(audit.audited[name][clique], DUST_PLACES)) for name in ("worst", "residual"))
        tried = " of those sampled" if audit.results.sampled[clique] else ""
        note = (
            f"A panel, opened under its worst routing{tried} (residual {worst}). Its mean over routings is {mean}. "
            "Both come after a repair of each forecaster’s own answers."
        )
        rows = np.arange(*np.searchsorted(forecasts.question, [span.start, span.stop]))
        outputs = [audit.results.nearest[rows[forecasts.forecaster[rows] == who]] for who in routed_to]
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
            "fixed": [name for name in audit.choices.fixed if name in cliques.questions.name[span]] or None,
        }
    )


def _forecast_rows(audit: TableAudit, rows: Indices) -> pd.DataFrame:
    cliques, forecasts = audit.cliques, audit.cliques.forecasts
    question = forecasts.question[rows]
    clique, mean = cliques.questions.clique[question], forecasts.mean[rows]
    return pd.DataFrame(
        {
            "clique": cliques.name[clique],
            "relation": cliques.relation_cell[clique],
            "question": cliques.questions.name[question],
            "forecaster": forecasts.forecasters[forecasts.forecaster[rows]],
            "outcome": pd.Series(cliques.questions.outcome[question]).astype("Int8"),
            # Only a mean has dust to round away. A lone answer keeps every digit.
            "original": np.where(forecasts.samples[rows] > 1, _tidy(mean), mean),
        }
    )


def _tidy(values: Floats) -> Floats:
    # Adding 0.0 turns −0.0 into 0.0.
    return values.round(DUST_PLACES) + 0.0
