"""A row that comes or goes leaves the others in place. Streamlit rebuilds a shifted row, and shows both at first."""

import pytest
from playwright.sync_api import expect

from tests.browser.running import script_ended, upload


def test_the_findings_stay_in_place_when_a_table_replaces_the_examples(page, server):
    page.goto(f"{server.url}/measured")
    headline = page.locator(".headline")
    expect(headline).to_be_visible()
    before = headline.element_handle()
    table = b"label,role,n,a,b\nteam,aggregate,200,.5,.5\nmine,prompt,200,.9,.1"
    upload(page, {"name": "t.csv", "mimeType": "text/csv", "buffer": table})
    expect(headline.filter(has_text="mine")).to_be_visible()
    script_ended(page)
    assert before.evaluate("element => element.isConnected")


@pytest.mark.parametrize("address", ["explore", "learn?lesson=cones&at=1"])
def test_the_picture_stays_in_place_when_a_presentation_starts(page, server, address):
    page.goto(f"{server.url}/{address}")
    expect(page.locator(".live")).to_be_visible()
    script_ended(page)
    host = page.locator(".live").evaluate_handle("picture => picture.getRootNode().host")
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    script_ended(page)
    assert host.evaluate("element => element.isConnected")
