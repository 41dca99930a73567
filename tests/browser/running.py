"""Waiting for the page's script. Until it ends, Streamlit shows what it has replaced beside the replacement."""

from playwright.sync_api import expect

RUNNING_SCRIPT = "[data-test-script-state]:not([data-test-script-state=notRunning])"


def script_ended(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning", timeout=120_000)


def upload(page, file):
    script_ended(page)
    uploader = page.locator("input[type=file]")
    expect(uploader).to_have_count(1)
    uploader.set_input_files(file)
