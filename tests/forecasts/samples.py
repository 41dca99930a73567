from aggviz.forecasts.columns import SCHEMA
from aggviz.forecasts.table_audit import audit_table
from aggviz.tables.reader import read_table

HEADER = "clique,relation,question,forecaster,probability,outcome"


def audit_of(*rows):
    return audit_of_bytes("\n".join([HEADER, *rows]).encode())


def audit_of_bytes(data):
    return audit_table(read_table(data, SCHEMA))


def panel(clique, relation, answers, outcomes=None):
    """Rows for `answers`, which has a row per forecaster, on the questions q0, q1, …"""
    return [
        f'{clique},"{relation}",q{question},f{member},{probability},{outcomes[question] if outcomes else ""}'
        for member, row in enumerate(answers)
        for question, probability in enumerate(row)
    ]
