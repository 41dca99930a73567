import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from aggviz import InputError, analyse
from aggviz.measured.as_scene import as_scene
from aggviz.measured.charts import space_chart, telling_axes
from aggviz.measured.experiments import EXPERIMENTS
from aggviz.measured.exports import measured_json, results_frame
from aggviz.measured.findings import measured_findings
from aggviz.measured.measurements import SCHEMA, measure, wilson
from aggviz.measured.words import headline
from aggviz.report.as_html import as_html
from aggviz.scene.gallery import gallery
from aggviz.tables.loading import load_table
from aggviz.tables.reader import read_table


def measured(*rows, header="label,role,n,a,b"):
    return measure(read_table("\n".join([header, *rows]).encode(), SCHEMA))


def test_intervals_match_scipy_and_the_rule_at_the_ends():
    low, high = wilson(np.array([0.15, 0, 1]), np.full(3, 200.0))
    assert (low[0], high[0]) == pytest.approx(binomtest(30, 200).proportion_ci(method="wilson"), abs=1e-5)
    edge = 0.05 ** (1 / 200)
    assert [*low[1:], *high[1:]] == pytest.approx([0, edge, 1 - edge, 1])


def test_the_gap_spans_the_distances_between_points_of_the_two_boxes():
    data = measured("team,aggregate,50,0.5,0.2", "p,prompt,80,0.1,0.25")
    first, second = np.random.default_rng(0).uniform(data.low, data.high, (400_000, 2, 2)).transpose(1, 0, 2)
    distances = np.abs(first - second).sum(axis=1)
    least, most = data.gap(1)
    assert least <= distances.min() < least + 0.01
    assert most - 0.03 < distances.max() <= most


def test_the_drawn_gap_is_as_long_as_its_lower_end():
    data = measured("team,aggregate,500,0.5,0.2", "p,prompt,800,0.1,0.6")
    (line,) = (trace for trace in space_chart(data, [0, 1]).figure["data"] if "Gap" in trace.get("name", ""))
    assert np.abs(np.diff([line["x"], line["y"]])).sum() == pytest.approx(data.gap(1)[0])


def test_a_tie_goes_to_the_prompt_whose_largest_distance_is_least():
    data = measured("team,Aggregate,100,.5,.5", "vague,prompt,10,.5,.5", "sharp,PROMPT,900,.52,.5")
    assert measured_json(data)["closest"] == "sharp"
    assert "not shown to be new" in headline(data)


def test_an_agent_that_is_closer_is_named_and_one_that_overlaps_voids_the_claim():
    rows = ("team,aggregate,500,.5,.5", "p,prompt,500,1,0")
    text = headline(measured(*rows, "near,agent,500,.7,.3"))
    assert "no prompt in this table did" in text
    assert "“near” is closer still" in text
    assert headline(measured(*rows, "same,agent,500,.5,.5")).startswith("The aggregate is not shown to be new")


def test_without_prompts_there_is_no_gap():
    data = measured("team,aggregate,9,.5,.5", "one,agent,9,1,0")
    assert (measured_json(data)["closest"], measured_json(data)["gap"]) == (None, None)
    assert "no gap" in data.warnings[0]
    charts = measured_findings(data, "table", telling_axes(data, 2)).sections[0].charts
    assert json.dumps([chart.figure for chart in charts], allow_nan=False)


def test_a_column_of_notes_is_not_a_dimension():
    data = measured("team,aggregate,9,50%,first try", "p,prompt,9,1,", header="label,role,n,a,notes")
    assert data.dimensions == ("a",)
    assert "“notes”" in data.warnings[0]
    assert results_frame(data)["a: share"].tolist() == [0.5, 1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["p,prompt,9,0,0"], "No row has the role aggregate"),
        (["t,aggregate,9,0,0"], "only row"),
        (["t,aggregate,9,0,0", "u,aggregate,9,0,0"], "rows 2, 3: Several"),
        (["t,aggregate,9,0,0", "p,judge,9,0,0"], "row 3: “judge” is not a role"),
        (["t,aggregate,9,0,0", "p,prompt,0,0,0"], "row 3: n is 0"),
        (["t,aggregate,9,0,0", "p,prompt,2.5,0,0"], "not a whole number"),
        (["t,aggregate,9,0,0", "p,prompt,9,43,0"], "row 3, column “a”: “43” is not between 0 and 1"),
        (["t,aggregate,9,0,0", "p,prompt,9,0,half"], "row 3, column “b”: “half” is not a number"),
        (["t,aggregate,9,,", "p,prompt,9,,"], "no dimension"),
    ],
)
def test_bad_tables_say_why(rows, message):
    with pytest.raises(InputError, match=message):
        measured(*rows)


def test_a_scene_pins_the_agents_under_the_threshold():
    data = measured("one,agent,99,.8,.02", "two,agent,99,.03,.7", "team,aggregate,99,.4,.01")
    scene = as_scene(data, 0.02, [0, 1])
    assert scene.get("agents") == [{"name": "one", "output": [0.8, 0]}, {"name": "two", "output": [0.03, 0.7]}]
    assert scene.get("aggregation") == {"rule": "point", "point": [0.4, 0]}
    assert analyse(scene).scene == scene


def test_names_stay_text_in_the_report():
    name = "</script><script>alert(1)</script> $x$"
    data = measured(f"{name},aggregate,9,1,0", f"{name}!,prompt,9,0,1", header=f"label,role,n,{name},b")
    page = as_html(measured_findings(data, name, [0, 1])).split("</head>")[-1]
    assert "<script>alert" not in page
    assert "&lt;script&gt;alert(1)" in page


@pytest.mark.parametrize(("index", "gap"), [(0, "0.63 to 1.02"), (1, "0.07 to 0.35"), (2, "0.07 to 0.39")])
def test_the_published_shares_give_the_published_gaps(index, gap):
    assert EXPERIMENTS[index].as_published().gap_text() == gap
    assert EXPERIMENTS[index].scene in gallery()


@pytest.mark.parametrize(("index", "count"), [(1, 26), (2, 30)])
def test_an_intersection_shows_its_true_count_beside_the_published_gap(index, count):
    experiment = EXPERIMENTS[index]
    data = experiment.measured()
    assert (data.counts[data.aggregate], data.gap(data.closest)[0]) == (count, 0)
    text = experiment.beside_published(measured_findings(data, "paper")).headline
    assert text.startswith(f"The published gap is {experiment.as_published().gap_text()}")
    assert f"hold {count}, and at that count the aggregate is not shown to be new" in text


def test_the_caveat_on_empty_lists_gives_the_recounted_gap():
    experiment = EXPERIMENTS[1]
    assert experiment.shares["deep learning"][2] == round(26 / 30, 3)
    recounted = replace(experiment, shares=experiment.shares | {"deep learning": (0.818, 0.191, 1, 0.835)})
    assert experiment.caveat.endswith(f"starts at {recounted.gap_text().split()[0]}.")


@pytest.mark.parametrize(
    ("name", "closest", "gap"),
    [
        ("support", "y1", [0.6307, 1.0166]),
        ("binding-set", "y1", [0.0688, 0.3535]),
        ("feasibility", "(x1∨x3)∧¬x2", [0.0737, 0.3918]),
    ],
)
def test_real_measurements(real_data, name, closest, gap):
    found = measured_json(measure(load_table(real_data / f"measured-{name}.csv", SCHEMA)))
    assert (found["closest"], found["gap"], found["warnings"]) == (closest, pytest.approx(gap, abs=5e-5), [])
