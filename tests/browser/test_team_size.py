import json
import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.running import script_ended, upload

NAME = "<b>$x$</b> _a_ :red[=1+1]"
PATTERN = "If the answer stands inside a longer text, a pattern that picks it out"
# US Letter, the shorter of the usual papers, inside the report's margins.
PRINTED_HEIGHT = 965
NO_KEY_PAUSE = """() => {
    const wait = window.setTimeout;
    window.setTimeout = (action, ...rest) => (action.name === "finish" ? 0 : wait(action, ...rest));
}"""


def open_page(page, server):
    page.goto(f"{server.url}/team_size")
    expect(page.locator(".headline")).to_contain_text("Simulated data")


def choose(page, menu, option):
    # Scrolling closes an open menu, so let the page come to rest first.
    script_ended(page)
    page.get_by_role("combobox", name=re.compile(menu)).hover()
    page.get_by_role("combobox", name=re.compile(menu)).click()
    page.get_by_role("option", name=option, exact=True).click()


def enter(page, label, text):
    script_ended(page)
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_label(label, exact=True).press("Enter")


def log_file(name, replies):
    """Forty questions, which take the lists of `replies` in turn."""
    lines = [
        {
            "doc": {"question": f"{NAME} {at}"},
            "truth": "A",
            "replies": [f"So: {vote}." for vote in replies[at % len(replies)]],
        }
        for at in range(40)
    ]
    return {"name": name, "mimeType": "text/plain", "buffer": "\n".join(map(json.dumps, lines)).encode()}


def middle(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_the_cloud_follows_the_pointer_and_shrinks_onto_it(page, server):
    open_page(page, server)
    page.get_by_role("tab", name="Simulation").click()
    verdict = page.locator(".team-picture").get_by_role("status")
    knob, cloud = page.locator("[data-handle=centre] .reach"), page.locator(".teams")
    expect(verdict).to_contain_text("A simulated team can cut one agent's error by 14% at most")
    expect(page.get_by_role("slider")).to_have_count(3)
    page.get_by_role("button", name="More sliders").click()
    expect(page.get_by_role("slider")).to_have_count(7)
    wide, target = cloud.bounding_box()["width"], middle(knob) - (170, 140)
    page.mouse.move(*middle(knob))
    page.mouse.down()
    page.mouse.move(*target, steps=8)
    expect(page.locator(".live:not([data-busy])")).to_be_visible()
    assert np.abs(middle(cloud) - target).max() < 20
    page.mouse.up()

    page.get_by_role("slider", name="Team size").press("End")
    expect(page.get_by_text("★ a team of 100")).to_be_visible()
    assert cloud.bounding_box()["width"] < wide / 2
    assert np.abs(middle(cloud) - target).max() < 6

    page.get_by_role("button", name="No shared error").click()
    expect(verdict).to_contain_text("gather on the truth")
    page.locator("[data-handle=centre]").press("ArrowUp")
    expect(verdict).to_contain_text("all miss the same way")


def test_a_preset_is_not_moved_by_the_arrow_key_before_it(slow_page, server):
    page = slow_page
    open_page(page, server)
    page.get_by_role("tab", name="Simulation").click()
    page.get_by_role("button", name="The paper's").hover()
    # Without the pause that ends a burst of keys, only the click can end this one.
    page.evaluate(NO_KEY_PAUSE)
    page.locator("[data-handle=centre]").press("ArrowUp")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".live:not(.dragging, [data-busy])")).to_be_visible()
    script_ended(page)
    expect(page.get_by_text("This team of 30 cuts it by 4.7%")).to_be_visible()


def test_from_a_log_to_the_first_page_of_its_report(page, server, tmp_path):
    headline = page.locator(".headline")
    open_page(page, server)
    upload(page, log_file("log.jsonl", ["AAABB", "AAAAA", "AAAAA", "CCCCC"]))
    expect(page.get_by_text("There is no column named “question” or “estimate”")).to_be_visible()
    choose(page, "question", "doc.question")
    expect(page.get_by_text("There is no column named “estimate”")).to_be_visible()
    choose(page, "estimate", "replies")
    expect(headline).to_contain_text("give a pattern")
    enter(page, PATTERN, r"So: (\w")
    expect(page.get_by_text("is not a regular expression")).to_be_visible()
    enter(page, PATTERN, r"So: (\w)")
    expect(page.get_by_role("row").filter(has_text="So: C.").get_by_role("cell").nth(2)).to_have_text("C")
    expect(headline).to_contain_text("This is an extrapolation, since the log has 5 answers")
    for label, text in (("Agents today", "1"), ("Agents proposed", "5"), ("Price of an answer", "$0.01")):
        enter(page, label, text)
    expect(headline).to_contain_text("$40 more per thousand questions than a team of 1: about $0.40 for each wrong")

    # The fourth of each four questions is hopeless, and the first is put right by a team of 5.
    question = page.locator(".votes .question")
    script_ended(page)
    page.locator(".votes [data-action='question/0']").dispatch_event("click")
    expect(question).to_contain_text(f"{NAME} 0The truth is “a”. A team of 1 is right 60% of the time.")
    page.get_by_role("slider").press("End")
    expect(question).to_contain_text("A team of 5 is right 100% of the time.")
    expect(page.get_by_role("cell", name="5 of 5")).to_have_count(10)

    page.reload()
    first_sentence = "Going from 1 agent to 5 gives 100 fewer wrong answers per thousand (95% range:"
    expect(headline).to_contain_text(first_sentence)
    script_ended(page)
    # The click is what confirms this price.
    page.get_by_label("Price of an answer", exact=True).fill("$0.02")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download report").click()
    report = tmp_path / "report.html"
    download.value.save_as(report)
    page.context.set_offline(True)
    page.goto(report.as_uri())
    page.emulate_media(media="print")
    brief = page.locator(".brief")
    for words in (first_sentence, "$80 more", "What would do better?", "Cost per thousand questions", "today: 1"):
        expect(brief).to_contain_text(words)
    assert brief.bounding_box()["y"] + brief.bounding_box()["height"] < PRINTED_HEIGHT
    expect(page.get_by_role("cell", name=f"{NAME} 3", exact=True)).to_be_visible()


def test_files_become_models_and_whole_numbers_can_be_made_votes(page, server):
    def codes(name, right):
        rows = [f"{at},{1 if place < right else 2},1" for at in range(30) for place in range(10)]
        return {"name": name, "mimeType": "text/csv", "buffer": "\n".join(["question,estimate,truth", *rows]).encode()}

    open_page(page, server)
    upload(page, [codes("weak.csv", 2), codes("<b>$strong$.csv", 8)])
    expect(page.get_by_text("they look like labels")).to_be_visible()
    page.get_by_text("The papers' diagnostics").click()
    expect(page.get_by_role("tab", name="Mixing models")).to_be_visible()
    choose(page, "What kind of answer", "Right or wrong (vote)")
    expect(page.get_by_text("$strong$ beats any number of weak.")).to_be_visible()
    expect(page.locator(".legend").get_by_text("<b>$strong$")).to_be_visible()
    choose(page, "Today's model", "weak")
    expect(page.locator(".headline")).to_contain_text("For weak, going from 3 agents to 10 is not shown to help")

    enter(page, PATTERN, "(2)")
    expect(page.locator(".headline")).to_contain_text("there is no verdict")
    upload(page, codes("other.csv", 8))
    expect(page.get_by_text("An earlier file had the pattern (2)")).to_be_visible()
    expect(page.get_by_label(PATTERN, exact=True)).to_have_value("")
