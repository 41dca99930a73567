import re

import pytest
from playwright.sync_api import expect

from aggviz import Scene, example
from aggviz.scene.links import pack
from tests.browser.running import script_ended, upload

AWKWARD = "<script>$x$ 5% _a_ =1+1"
TABLE = f"""Forecasts for May
Set;Relation;Question;Forecaster;Probability;Outcome
{AWKWARD};negation;yes;Ann;0,9;1
{AWKWARD};negation;no;Bo;60%;0
NA;negation;yes;Ann;0,65;0
NA;negation;no;Bo;0,65;1
fine;negation;yes;Ann;0,3;1
fine;negation;no;Bo;0,7;1
"""


def status(page, text):
    return page.get_by_role("status").filter(has_text=text)


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def audit(page, server, file):
    page.goto(f"{server.url}/coherence?mode=table")
    expect(status(page, "Simulated data")).to_be_visible()
    upload(page, file)


def test_upload_a_table_move_the_gate_and_open_a_clique(page, server):
    audit(page, server, {"name": "may.csv", "mimeType": "text/csv", "buffer": TABLE.encode("utf-16")})
    expect(page.get_by_text("There is no column named “clique”")).to_be_visible()
    script_ended(page)
    page.get_by_role("combobox", name="clique", exact=True).click()
    page.get_by_role("option", name="Set").click()
    expect(status(page, "In 2 of the 3 sets of related questions, the answers cannot all be right")).to_be_visible()
    expect(page.get_by_text("outcomes are impossible in 1 clique")).to_be_visible()

    open_tab(page, "Gate")
    expect(status(page, "A gate at 0.15 flags 67% of the forecasts, and catches 100%")).to_be_visible()
    slider = page.get_by_role("slider", name="Threshold of the gate")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] * 0.375, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.75, middle, steps=5)
    expect(status(page, "flags 33% of the forecasts, and catches 74%")).to_be_visible()
    page.mouse.up()
    slider.press("End")
    expect(status(page, "A gate at 0.4 flags 0%")).to_be_visible()

    open_tab(page, "Residuals")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download repaired forecasts").click()
    assert f"{AWKWARD},negation,yes,Ann,1,0.9,0.65" in download.value.path().read_text("utf-8-sig")
    page.get_by_role("button", name=re.compile(r"script>\W?\$x\$ 5% _a_ =1\+1")).click()
    expect(status(page, "0.354 away, and a bettor could win 0.5")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/coherence\?scene=[\w-]+$"))

    page.get_by_text("A table of forecasts").click()
    dot = page.locator(".scatterlayer .point").nth(1)
    dot.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("NA: 0.212")
    dot.click(force=True)
    expect(status(page, "0.212 away")).to_be_visible()


def test_start_from_an_offered_quote_edit_it_and_load_the_counterexample(page, server):
    page.goto(f"{server.url}/coherence")
    expect(page.get_by_role("button", name="A blank forecast")).to_be_visible()
    page.get_by_role("button", name="An example").dblclick()
    expect(page.get_by_role("button", name="A blank forecast")).to_be_hidden()
    expect(status(page, "could win 0.2 for sure")).to_be_visible()
    page.get_by_label("left expert: left wins").fill("40%")
    page.keyboard.press("Enter")
    expect(status(page, "These probabilities fit together")).to_be_visible()
    open_tab(page, "Betting slip")
    expect(page.get_by_text("Chances of what happens that explain the quote", exact=True)).to_be_visible()
    open_tab(page, "Is local enough?")
    page.get_by_role("button", name="Load this counterexample").click()
    expect(status(page, "could win 1 for sure")).to_be_visible()
    open_tab(page, "Path")
    page.get_by_text("Show plain alternation beside it").click()
    expect(page.get_by_text("Plain alternation, step by step", exact=True)).to_be_visible()


def test_two_hundred_questions_and_agents_fill_every_tab(page, server):
    names = [f"q{index}" for index in range(200)]
    scene = {
        "version": 1,
        "dimensions": names,
        "agents": [{"output": [0.01 if owner == name else 0 for name in names]} for owner in names],
        "aggregation": {"rule": "owner", "owners": list(range(200))},
        "relations": [f"partition({', '.join(names)})"],
    }
    page.goto(f"{server.url}/coherence?scene={pack(Scene.from_dict(scene))}")
    expect(status(page, "could win 1 for sure")).to_be_visible()
    expect(page.get_by_label("Name of agent 10")).to_be_visible()
    for tab, text in {
        "Path": "reaches the repair in 1 step",
        "Owners or average?": "averaging leaves 0.07",
        "Accuracy": "of 200 worlds",
    }.items():
        open_tab(page, tab)
        expect(page.get_by_text(text).first).to_be_visible()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("routed-partitions", {"Residuals": ["0.214112"], "Monitor": ["−2.548878"], "Gate": ["86%", "59%", "43%"]}),
        ("panel-forecasts", {"Residuals": ["0.063416", "0.956738", "+0.001673"], "Outcomes": ["−0.002546"]}),
        ("suspect-panel", {"Residuals": ["conflict in 82 cliques", "(84%)"]}),
    ],
)
def test_real_tables_show_their_known_figures(real_data, page, server, name, shown):
    audit(page, server, real_data / f"{name}.csv")
    expect(status(page, "Simulated data")).to_have_count(0)
    for tab, figures in shown.items():
        open_tab(page, tab)
        for figure in figures:
            expect(page.get_by_text(figure).first).to_be_visible()


def test_the_main_download_of_a_panel_fits_when_uploaded(page, server, tmp_path):
    page.goto(f"{server.url}/coherence?mode=table")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download repaired forecasts, pooled").click()
    download.value.save_as(tmp_path / "pooled.csv")
    upload(page, tmp_path / "pooled.csv")
    expect(status(page, "fit together in all 120 sets")).to_be_visible()


def test_a_conditional_is_dragged_held_and_bet_on(page, server):
    page.goto(f"{server.url}/coherence?scene={pack(example('conditional'))}")
    expect(status(page, "could win 0.45 for sure")).to_be_visible()
    expect(page.locator("svg[data-board] .log-repair")).to_be_visible()
    expect(page.get_by_text("so the repair has no path")).to_be_visible()
    expect(page.get_by_role("tab", name="Path")).to_have_count(0)
    page.locator('[data-handle="outputs/1"]').hover()
    box = page.locator('[data-handle="outputs/1"]').bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] - 40, box["y"] + box["height"] / 2, steps=8)
    page.mouse.up()
    expect(status(page, "could win 0.45 for sure")).to_be_hidden()

    page.get_by_role("button", name="Keep fixed").click()
    page.get_by_role("checkbox", name="slump", exact=True).check()
    expect(page.locator('[data-object="repair"] .cell').first).to_have_text("0.3")
    page.get_by_role("checkbox", name="both").click()
    expect(page.get_by_text("clash among themselves")).to_be_visible()
    page.reload()
    expect(page.locator('[data-object="repair"] .cell').first).to_have_text("0.3")
    open_tab(page, "Betting slip")
    expect(page.get_by_role("columnheader", name="Refunded unless")).to_be_visible()


def test_a_table_is_repaired_under_the_chosen_score_with_an_answer_fixed(page, server):
    rows = "".join(f"match,partition,{name},Ann,{value}\n" for name, value in (("a", 0.7), ("b", 0.6), ("c", 0.05)))
    table = f"clique,relation,question,forecaster,probability\n{rows}"
    audit(page, server, {"name": "match.csv", "mimeType": "text/csv", "buffer": table.encode()})
    expect(status(page, "by up to 15 percentage points")).to_be_visible()
    expect(page.get_by_role("tab")).to_have_text(["Residuals", "Who and what"])
    page.get_by_role("button", name="Repair: Brier score").click()
    expect(page.get_by_role("radio", name="Brier")).to_be_checked()
    page.get_by_role("radio", name="Log").click()
    expect(status(page, "by up to 17 percentage points")).to_be_visible()
    for name, outcome in (("a", "by up to 31 percentage points"), ("b", "clash among themselves")):
        script_ended(page)
        page.get_by_role("combobox", name="questions fixed").fill(name)
        page.get_by_role("option", name=name, exact=True).click()
        expect(page.get_by_text(outcome)).to_be_visible()
    page.reload()
    expect(page.get_by_text("clash among themselves")).to_be_visible()
    script_ended(page)
    page.get_by_role("button", name="Repair: log score, 2 fixed").click()
    expect(page.get_by_role("radio", name="Log")).to_be_checked()
    page.get_by_role("combobox", name="questions fixed").press("Backspace")
    expect(status(page, "by up to 31 percentage points")).to_be_visible()
