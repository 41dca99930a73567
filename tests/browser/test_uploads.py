"""What only a real server and browser show: limits, freed files, lost connections, restarts and reloads."""

import re

from playwright.sync_api import expect

from tests.browser.harness import Server
from tests.browser.running import upload

NAME = "<b>$my$ _own_.csv"
# The example's headline never says this.
THEIRS = "off by a factor of 4."


def estimates(header="estimate", name=NAME):
    rows = [f"{question},{guess},10" for question in range(6) for guess in [40] * 10]
    return file(name, "\n".join([f"question,{header},truth", *rows]).encode())


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def open_team_size(page, server):
    page.goto(f"{server.url}/team_size")
    expect(page.locator(".headline")).to_contain_text("Simulated data")


def upload_estimates(page, server):
    open_team_size(page, server)
    upload(page, estimates())
    expect(page.locator(".headline")).to_contain_text(THEIRS)


def expect_lost(page):
    lost = re.compile(r"b>\W?\$my\$ _own_.csv” is no longer on the server")
    expect(page.get_by_role("alert").filter(has_text=lost).first).to_be_visible()
    expect(page.locator(".headline")).to_have_count(0)


def go_to(page, title, landmark):
    page.get_by_role("link", name=title, exact=True).click()
    expect(page.get_by_role("heading", name=landmark)).to_be_visible()


class Line:
    """The page's connection, which can be cut for a while."""

    def __init__(self, page):
        self.page, self.is_cut, self.sockets = page, False, []
        page.route_web_socket("**/stream", self._relay)

    def _relay(self, socket):
        if self.is_cut:
            socket.close()
        else:
            self.sockets += [socket.connect_to_server(), socket]

    def cut_for(self, seconds):
        app = self.page.get_by_test_id("stApp")
        self.is_cut = True
        while self.sockets:
            self.sockets.pop().close()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        self.page.wait_for_timeout(1000 * seconds)
        self.is_cut = False
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")


def test_a_table_outlasts_a_lost_connection_and_reloads_on_any_page(page, server):
    line = Line(page)
    upload_estimates(page, server)
    line.cut_for(1)
    page.get_by_text("Median", exact=True).click()
    expect(page.locator(".headline")).to_contain_text(THEIRS)
    page.reload()
    expect(page.locator(".headline")).to_contain_text(THEIRS)
    go_to(page, "When does a team of AI agents beat one?", "My agents return")
    page.reload()
    go_to(page, "Team size", "Is a bigger team worth it?")
    expect(page.locator(".headline")).to_contain_text(THEIRS)


def test_a_duplicated_tab_gets_a_table_of_its_own(page, server):
    upload_estimates(page, server)
    with page.expect_popup() as opened:
        page.evaluate("window.open(location.href)")
    expect(opened.value.locator(".headline")).to_contain_text(THEIRS)
    opened.value.get_by_role("button", name="Back to the example").click()
    expect(opened.value.locator(".headline")).to_contain_text("Simulated data")
    page.reload()
    expect(page.locator(".headline")).to_contain_text(THEIRS)


def test_a_table_that_is_gone_is_asked_for_by_name(page):
    line = Line(page)
    with Server(environment={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        upload_estimates(page, server)
        line.cut_for(3)
        expect_lost(page)
        page.reload()
        expect_lost(page)
        page.get_by_role("button", name="Back to the example").click()
        expect(page.locator(".headline")).to_contain_text("Simulated data")
        page.reload()
        expect(page.locator(".headline")).to_contain_text("Simulated data")


def test_a_restart_on_another_page_keeps_the_name_and_the_matches(slow_page):
    # Over a slow connection, the tab's record of its tables overtakes the change of page.
    page = slow_page
    with Server() as server:
        open_team_size(page, server)
        upload(page, estimates("Guess"))
        expect(page.get_by_text("There is no column named “estimate”")).to_be_visible()
        expect(page.locator(".headline")).to_have_count(0)
        # Scrolling closes an open menu.
        page.get_by_role("combobox", name="estimate").hover()
        page.get_by_role("combobox", name="estimate").fill("Guess")
        page.get_by_role("option", name="Guess").click()
        expect(page.locator(".headline")).to_contain_text(THEIRS)
        go_to(page, "When does a team of AI agents beat one?", "My agents return")
        app = page.get_by_test_id("stApp")
        server.stop()
        expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        server.start()
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
        go_to(page, "Team size", "Is a bigger team worth it?")
        expect_lost(page)
        upload(page, estimates("Guess"))
        expect(page.locator(".headline")).to_contain_text(THEIRS)
        expect(page.get_by_text("estimate is “Guess”")).to_be_visible()


def test_uploaders_state_and_enforce_the_servers_limit_and_free_their_files(page):
    def expect_limit():
        expect(page.get_by_label(re.compile("up to 1 MB")).first).to_be_attached()
        upload(page, file("large.txt", b"x" * 1_100_000))
        refusal = page.get_by_role("alert").filter(has_text="must be 1.0MB or smaller")
        expect(refusal).to_be_visible()
        assert refusal.bounding_box()["width"] > 100

    with Server(environment={"STREAMLIT_SERVER_MAX_UPLOAD_SIZE": "1"}) as server:
        open_team_size(page, server)
        expect_limit()
        for name in ("first.CSV", "second.csv"):
            upload(page, estimates(name=name))
            expect(page.get_by_text(f"Your file: {name}")).to_be_visible()
            expect(page.locator(".headline")).to_contain_text(THEIRS)
        metrics = page.request.get(f"{server.url}/_stcore/metrics").text()
        assert "cache_memory_bytes" in metrics
        assert "UploadedFileManager" not in metrics
