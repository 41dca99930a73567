"""The columns of a table of forecasts."""

from aggviz.tables.schema import Column, Schema

SCHEMA = Schema(
    (
        Column("clique", "label", "a name for one set of related questions"),
        Column("relation", "label", "how they are related, such as partition, or implies(a, b); same(b, c)", gaps=True),
        Column("question", "label", "the question, within its clique"),
        Column("forecaster", "label", "who answered"),
        Column(
            "probability",
            "probability",
            "the answer, from 0 to 1, or as 35%",
            gaps=True,
            other_names="prob forecast",
            rounded=True,
        ),
        Column(
            "outcome",
            "outcome",
            "what happened: 1, 0, yes, no, true or false",
            optional=True,
            gaps=True,
            other_names="resolved resolution result happened occurred actual truth realised realized observed",
        ),
    )
)
