"""Raw lists: what is formed and counted, against answers worked by hand or with sets."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.sparse import csr_array

from aggviz import study_measured
from aggviz.cli import main
from aggviz.measured.lists.counting import count_lists
from aggviz.measured.lists.simulated import simulated_lists
from aggviz.measured.measurements import wilson
from tests.measured.raw_lists import aggregates, lists, row_of

EXAMPLE = Path(__file__).parents[2] / "examples" / "simulated-lists.csv"


def test_one_run_gives_what_its_shares_counted_by_hand_give():
    table = lists(
        "agent 1,,p,a / agent 1,,q,a; b / agent 1,,r,a / agent 2,, Q ,B;a / agent 2,,s,b / agent 2,,R,a"
        " / prompt,,p,a / prompt,,t,[] / prompt,,u,b"
    )
    rivals = [
        ("agent 1", "agent", 3, 1, 1 / 3),
        ("agent 2", "agent", 3, 2 / 3, 2 / 3),
        ("prompt", "prompt", 3, 1 / 3, 1 / 3),
    ]
    study = study_measured(table)
    for rule, counted in {"intersection": (2, 1, 1 / 2), "union": (4, 3 / 4, 2 / 4)}.items():
        rows = [(rule, "aggregate", *counted), *rivals]
        expected = study_measured(pd.DataFrame(rows, columns=["label", "role", "n", "a", "B"])).to_frame()
        found = study.to_frame().query("aggregate == @rule").reset_index()
        pd.testing.assert_frame_equal(found[expected.columns], expected.astype({"label": "str"}))
    assert study.warnings == []


@pytest.mark.parametrize("seed", range(4))
def test_counts_and_shares_agree_with_sets(seed):
    random = Random(seed)
    topics = {item: set(random.sample("abc", random.randint(1, 2))) for item in range(12)}
    names = ["agent 1", "agent 2", "agent 3", "prompt"]
    runs = [{name: set(random.sample(range(12), random.randint(5, 10))) for name in names} for _ in range(5)]
    rows = [
        (name, number, item, "; ".join(topics[item]))
        for number, run in enumerate(runs)
        for name in names
        for item in run[name]
    ]
    found = aggregates(pd.DataFrame(rows, columns=["list", "run", "item", "topics"]))
    for rule, combine in {"intersection": set.intersection, "union": set.union}.items():
        times = Counter(item for run in runs for item in combine(*(run[name] for name in names[:3])))
        n = times.total()
        assert (found[rule]["n"], found[rule]["different_items"]) == (n, len(times))
        assert found[rule]["effective_n"] == pytest.approx(n**2 / sum(count**2 for count in times.values()))
        shares = {topic: sum(times[item] for item in times if topic in topics[item]) / n for topic in "abc"}
        assert found[rule]["shares"] == pytest.approx(shares)


def test_repeating_a_run_counts_its_items_and_narrows_nothing():
    once = pd.read_csv(EXAMPLE).query("run == 1")
    single = study_measured(once).to_frame()
    repeated = study_measured(pd.concat(once.assign(run=run) for run in range(30))).to_frame()
    assert repeated["n"].tolist() == (30 * single["n"]).tolist()
    pd.testing.assert_frame_equal(repeated.drop(columns=["n", "runs"]), single.drop(columns=["n", "runs"]))


def test_one_item_in_26_of_30_runs_is_one_piece_of_evidence():
    rows = []
    for run in range(30):
        rows += [f"agent 1,{run},text {run},nlp", f"agent 2,{run},image {run},vision", f"prompt,{run},p {run},nlp"]
        if run < 26:
            rows += [f"agent 1,{run},Famous Paper,deep", f"agent 2,{run},famous paper,deep"]
    study = study_measured(lists(" / ".join(rows)))
    row = row_of(study, "intersection")
    assert (row["n"], row["effective n"], row["deep: share"]) == (26, 1, 1)
    assert row["deep: low"] == pytest.approx(0.05)
    assert "The intersection (26 items, 1 different) is not shown to be new" in study.verdict


def test_runs_that_each_keep_to_one_topic_are_few_pieces_of_evidence():
    rows = [
        f"{name},{run},{run} {item},{topic}; c"
        for name in ("agent 1", "agent 2", "prompt")
        for run, topic in enumerate("aabb")
        for item in range(50)
    ]
    study = study_measured(lists(" / ".join(rows)))
    assert "more than chance, and are too few" in study.warnings[0]
    row = row_of(study, "union")
    # The runs' shares are 1, 1, 0 and 0. Their mean has a variance of 1/12, as that of 3 items would.
    assert [row["a: low"], row["a: high"]] == pytest.approx([0.1253, 0.8747], abs=1e-4)
    assert row["c: low"] == pytest.approx(0.05 ** (1 / 200))


def test_intervals_cover_the_truth_when_favourite_items_recur():
    random = np.random.default_rng(0)
    trials, runs, length, pool = 300, 10, 20, 200
    appeal = -1.5 * np.log(np.arange(1, pool + 1)) + random.gumbel(size=(trials, runs, pool))
    trial, run, _ = np.indices((trials, runs, length)).reshape(3, -1)
    items = np.argsort(-appeal)[..., :length].ravel() + pool * trial
    topics = csr_array(random.random((trials * pool, 1)) < 0.4, dtype=float)
    tally = count_lists(pd.DataFrame({"list": trial, "run": run, "item": items}), topics)

    def coverage(counts):
        low, high = wilson(tally.shares[0].to_numpy(), counts.to_numpy())
        return np.mean((low <= 0.4) & (high >= 0.4))

    assert coverage(tally.independent_items[0]) > 0.92
    assert coverage(tally.counts["n"]) < 0.75


def test_a_prompt_that_lists_the_unions_items_is_never_told_from_it_whatever_their_labels():
    rows = [f"agent {item % 2},,{item},a / prompt,,{item},b" for item in range(200)]
    study = study_measured(lists(" / ".join(rows)))
    assert study.to_dict()["gap"][0] == 0
    assert row_of(study, "union")["a: share"] == 0.5
    assert "Given different topics in different lists or runs" in study.warnings[0]
    assert "200 items" in study.warnings[0]


def test_an_empty_intersection_is_no_measurement():
    study = study_measured(lists("agent 1,1,p,a / agent 2,1,q,b / agent 1,2,q,b / agent 2,2,p,a / prompt,1,p,a"))
    found = study.to_dict()
    assert found["aggregate"] == "union"
    assert [found["aggregates"]["intersection"][key] for key in ("n", "shares", "gap", "new")] == [0, None, None, None]
    assert "The intersection is empty" in study.verdict
    assert np.isnan(row_of(study, "intersection")["a: share"])


def test_a_run_that_lacks_a_list_is_left_out_but_an_empty_list_counts():
    rows = "agent 1,1,p,a / agent 2,1,p,a / agent 1,2,q,b / prompt,,p,a"
    lacking = study_measured(lists(rows))
    assert row_of(lacking, "union")["n"] == 1
    assert "Run “2” lacks “agent 2”" in lacking.warnings[0]
    empty = study_measured(lists(rows + " / agent 2,2,None, / prompt 2,,,"))
    assert [row_of(empty, rule)["a: share"] for rule in ("intersection", "union")] == [1, 0.5]
    assert empty.warnings == ["Not measured, for lack of items: “prompt 2”."]


def test_an_item_counts_once_in_a_list_and_is_labelled_once_for_all():
    study = study_measured(lists("agent 1,,p,a / agent 1,,P,b / agent 2,,p, / agent 2,,q, / prompt,,p,"))
    assert row_of(study, "agent 1")["n"] == 1
    assert row_of(study, "prompt")[["a: share", "b: share"]].tolist() == [1, 1]
    assert row_of(study, "union")["a: share"] == 0.5
    assert [warning.split(": ")[1] for warning in study.warnings] == ["1 item (“P”).", "1 item (“q”)."]


def test_the_teams_own_list_is_a_third_aggregate():
    found = aggregates(lists("agent 1,,p,a / agent 2,,p,a / Union,,q,b / Union,,p,a / prompt,,p,a"))
    assert {rule: each["shares"]["b"] for rule, each in found.items()} == {"intersection": 0, "union": 0, "given": 0.5}


def test_the_order_of_rows_changes_nothing():
    table = pd.read_csv(EXAMPLE)
    table.loc[::3, "item"] = table["item"].str.upper()
    table.loc[::7, "topics"] = "Style"
    table.loc[::5, "list"] = table["list"].str.title()
    expected = study_measured(table)
    for seed in range(3):
        shuffled = study_measured(table.sample(frac=1, random_state=seed))
        assert shuffled.to_dict() == expected.to_dict()
        pd.testing.assert_frame_equal(shuffled.to_frame(), expected.to_frame(), check_exact=True)


def test_the_example_is_the_template_and_runs_from_the_command(tmp_path):
    assert simulated_lists().decode("utf-8-sig").splitlines() == EXAMPLE.read_text(encoding="utf-8").splitlines()
    result = CliRunner().invoke(main, ["measured", "--json", str(EXAMPLE), "-o", str(tmp_path / "report.html")])
    found = json.loads(result.stdout)
    assert found == study_measured(EXAMPLE).to_dict()
    assert found["gap"] == found["aggregates"]["union"]["gap"]
    assert found["verdict"].startswith("The union (135 items, 91 different) reached something")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("Where each output lies</") == 2


def test_lists_with_the_papers_shares_give_its_gap(real_data):
    shares = pd.read_csv(real_data / "measured-support.csv").drop_duplicates("label").set_index("label")
    topics = shares.columns[2:]
    table = pd.concat(
        pd.DataFrame({topic: np.arange(row["n"]) < round(row["n"] * row[topic]) for topic in topics}).assign(
            list=label, role=row["role"], item=[f"{label} {item}" for item in range(row["n"])]
        )
        for label, row in shares.query("role != 'prompt' or label == 'y1'").iterrows()
    )
    given = aggregates(table)["given"]
    assert given["closest"] == "y1"
    # The released shares are means over lists of unequal length, so whole items come only this near.
    assert given["gap"] == pytest.approx([0.6307, 1.0166], abs=0.005)
