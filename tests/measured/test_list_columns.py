"""Raw lists: how their columns are found and read, and what is refused."""

import numpy as np
import pandas as pd
import pytest

from aggviz import InputError, study_measured
from tests.measured.raw_lists import aggregates, lists

TABLE = lists("agent 1,,p,a; b / agent 2,,p,a; b / agent 2,,q,a / prompt,,r,b").drop(columns="run")
BARE = TABLE.drop(columns="topics")


@pytest.mark.parametrize(
    "both",
    ["a,b", "b | a", "a\nb", "a;b;a;", '["a", "b"]', "[a, b]", '["\\u0061", " b"]', ["a", "b"], ("a", "b"), {"a", "b"}],
)
def test_a_cell_holds_several_topics(both):
    assert aggregates(TABLE.assign(topics=[both, both, "a", "b"])) == aggregates(TABLE)


def test_arrays_hold_topics():
    cells = [np.array(names) for names in (["a", "b"], ["a", "b"], ["a"], ["b"])]
    assert aggregates(TABLE.assign(topics=cells)) == aggregates(TABLE)


def test_a_comma_is_part_of_a_name_beside_semicolons_or_in_quotes():
    study = study_measured(TABLE.assign(topics=["x, y; b", '["x, y", "b"]', "b, z", '["it\'s; so"]']))
    assert list(study.to_dict()["aggregates"]["union"]["shares"]) == ["b", "b, z", "it's; so", "x, y"]
    assert study.warnings == ["Read as one topic each: “b, z”. If they are several, separate them with “;”."]


@pytest.mark.parametrize(("yes", "no"), [(1, 0), ("Yes", "no"), (True, False), ("x", ""), (1.0, np.nan)])
def test_each_topic_may_have_a_column(yes, no):
    table = BARE.assign(a=[yes, yes, yes, no], year=[2017, 2017, 2020, 1999], b=[yes, yes, no, yes])
    assert aggregates(table) == aggregates(TABLE)
    assert study_measured(table).warnings == ["Not read, for lack of yes and no: “year”."]
    assert list(aggregates(table, ignore=["a"])["union"]["shares"]) == ["b"]


def test_other_headers_are_matched_or_pointed_out():
    columns = {"list": "label", "item": "Title", "topics": "Tags"}
    table = TABLE.rename(columns=columns).assign(seed=[7, 7, 7, 8])
    assert aggregates(table, columns=columns, ignore=["seed"]) == aggregates(TABLE)
    with pytest.raises(InputError, match="If “seed” tells the runs apart"):
        study_measured(table, columns=columns)
    assert study_measured(table, columns=columns | {"run": "seed"}).warnings == []
    assert aggregates(TABLE.set_index(["list", "item"])) == aggregates(TABLE)


def test_a_table_of_shares_may_have_dimensions_with_these_names():
    shares = {"list": [0.5, 0.1], "item": [1, 0], "topics": [0, 1], "run": [0.2, 0.2]}
    table = pd.DataFrame({"label": ["team", "p"], "role": ["aggregate", "prompt"], "n": 99} | shares)
    study = study_measured(table)
    assert list(study.to_dict()) == ["closest", "gap", "verdict", "warnings"]
    assert {name: study.to_frame()[f"{name}: share"].tolist() for name in shares} == shares


@pytest.mark.parametrize(
    ("names", "prompts", "warning"),
    [
        (["AgentA", "agent_b", "agent_b", "my prompt"], ["my prompt"], None),
        (["x", "y", "y", "prompt2"], ["prompt2"], "Taken as agents: “x” and “y”"),
        (["agent 1", "agent 2", "agent 2", "baseline"], ["baseline"], "Taken as prompts: “baseline”"),
        (["x", "y", "y", "z"], [], "Taken as agents: “x”, “y” and “z”"),
    ],
)
def test_names_tell_the_roles_where_no_column_does(names, prompts, warning):
    study = study_measured(TABLE.assign(list=names))
    assert study.to_frame().query("role == 'prompt'")["label"].unique().tolist() == prompts
    assert study.warnings[0].startswith(warning) if warning else not study.warnings
    assert study.verdict.startswith("No single prompt") == (not prompts)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TABLE.drop(columns="item"), "no column named “item”"),
        (TABLE.rename(columns={"topics": "topic"}), "no topics.*If “topic” holds the topics"),
        (TABLE.assign(topics="[]"), "No item has a topic"),
        (TABLE.assign(topics=["a", '["a", "b"', "a", "a"]), "row 3, column “topics”: .* is not a list of topics"),
        (TABLE.assign(topics='{"a": 1, "b": 0}'), "is not a list of topics"),
        (TABLE.assign(topics=";".join(map(str, range(201)))), "201 topics"),
        (BARE.assign(a=["1", "0", "{maybe}", "1"]), "row 4, column “a”: “{maybe}” is neither yes nor no"),
        (TABLE.assign(item=["p", "", "q", "r"]), "row 3: There are topics but no item"),
        (TABLE.assign(item=["", "", "", "r"], topics=["", "", "", "a"]), "nothing to combine"),
        (BARE.assign(item="", a=0), "nothing to combine"),
        (TABLE.assign(run=["1", "1", "n/a", "1"]), "row 4: The run is missing"),
        (TABLE.assign(run=[1, 2, 2, 3]), "No run holds a list from every agent"),
        (TABLE.assign(role=["agent", "agent", "prompt", "judge"]), "row 4: .* is both.*\nrow 5: “judge” is not a role"),
        (TABLE.assign(role=["agent", "prompt", "prompt", "prompt"]), "has 1 agent"),
        (TABLE.assign(list=["agent 1", "agent 2", "judge", "prompt"]), "Nothing tells the role of “judge”"),
        (TABLE.assign(list=["agent 1", "agent 2", "union", "intersection"]), "Several lists are aggregates"),
    ],
)
def test_a_fault_is_named(table, cause):
    with pytest.raises(InputError, match=cause):
        study_measured(table)
