import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.running import upload

NAME = "<b>$x$</b> _a_ :red[=1+1]"


def open_page(page, server):
    page.goto(f"{server.url}/team_size")
    expect(page.get_by_role("tab", name="Compression")).to_be_visible()
    return page.locator(".team-picture").get_by_role("status")


def middle(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_the_cloud_follows_the_pointer_and_shrinks_onto_it(page, server):
    verdict = open_page(page, server)
    knob, cloud = page.locator("[data-handle=centre] .reach"), page.locator(".teams")
    expect(verdict).to_contain_text("by 14% at most")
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
    page.get_by_role("button", name="The paper's").click()
    expect(page.get_by_text("This team of 30 cuts it by 4.7%")).to_be_visible()


def test_an_upload_is_mapped_survives_a_change_of_page_and_is_exported(page, server, tmp_path):
    answers = [f"{q};{NAME};{guess};10" for q in range(6) for guess in ("2,5", "40")]
    file = tmp_path / "mine.csv"
    file.write_text("\n".join(["Question;Model;Guess;Truth", *answers]))
    open_page(page, server)
    upload(page, file)
    expect(page.get_by_text("There is no column named “estimate”")).to_be_visible()
    menu, option = page.get_by_role("combobox", name=re.compile("estimate")), page.get_by_role("option", name="Guess")
    # Scrolling closes an open menu, so let the page come to rest first.
    expect(page.get_by_role("tab", name="Compression")).to_be_hidden()
    menu.hover()
    menu.click()
    option.click()
    expect(page.locator(".headline")).to_contain_text("cut the error by 100%")
    expect(page.get_by_role("cell", name=NAME).first).to_be_visible()

    page.get_by_role("link", name="When does a team of AI agents beat one?").click()
    page.get_by_role("button", name="Go to Team size").click()
    expect(page.locator(".headline")).to_contain_text("cut the error by 100%")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download report").click()
    report = tmp_path / "report.html"
    download.value.save_as(report)
    page.context.set_offline(True)
    page.goto(report.as_uri())
    expect(page.get_by_role("heading", name=f"Error against team size: {NAME}")).to_be_visible()
    expect(page.locator(".ytick").get_by_text(NAME)).to_be_visible()
