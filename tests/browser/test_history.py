"""The masthead, the address bar, and Back and Forward."""

from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from aggviz import example
from aggviz.app.masthead import QUESTION
from aggviz.app.pages import PAGES
from aggviz.scene.gallery import FIRST_SCREEN
from aggviz.scene.links import unpack
from tests.browser.canvas import Canvas
from tests.browser.running import script_ended

OPENING = example(FIRST_SCREEN).title
CHOSEN = "Five agents vote"


def visit(page, address):
    page.goto(address)
    expect(page.locator(".live[data-ready]").first).to_be_visible()
    script_ended(page)


def expect_scene(page, title):
    expect(page.locator(".title")).to_contain_text(title)
    script_ended(page)


def entries(page):
    return page.evaluate("history.length")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_back_and_forward_step_through_scenes_and_pages(page, server):
    visit(page, server.url)
    expect_scene(page, OPENING)
    assert page.url == f"{server.url}/"
    first = entries(page)
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("button", name=CHOSEN).click()
    expect_scene(page, CHOSEN)
    link(page, "Learn").click()
    expect(link(page, "Learn")).to_have_attribute("aria-current", "page")
    script_ended(page)
    assert entries(page) == first + 2
    page.go_back()
    expect_scene(page, CHOSEN)
    page.go_back()
    expect_scene(page, OPENING)
    page.go_forward()
    expect_scene(page, CHOSEN)
    assert entries(page) == first + 2


def test_the_camera_adds_no_entry_and_outlasts_a_reload(page, server):
    visit(page, server.url)
    first = entries(page)
    space = page.locator("[data-camera]")
    for key, written in (("ArrowLeft", "camera="), ("+", "zoom=")):
        space.press(key)
        page.wait_for_function("written => location.search.includes(written)", arg=written)
    assert entries(page) == first
    camera = [float(number) for number in space.get_attribute("data-camera").split(",")]
    page.reload()
    expect_scene(page, OPENING)
    assert [float(number) for number in space.get_attribute("data-camera").split(",")] == pytest.approx(camera, 0.01)


def test_back_from_a_clique_returns_to_the_table(page, server):
    page.goto(f"{server.url}/coherence?mode=table")
    worst = page.get_by_role("button", name="residual").first
    worst.click()
    page.wait_for_url(lambda url: "scene=" in url and "mode=" not in url)
    expect(worst).to_be_hidden()
    script_ended(page)
    page.go_back()
    expect(worst).to_be_visible()


def test_a_link_opened_in_a_new_tab_carries_the_latest_edit(page, server):
    canvas = Canvas(page, server, "blank-3d")
    canvas.draw_on_triangle((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))
    canvas.draw_on_triangle((0.1, 0.5, 0.4), (0.4, 0.5, 0.1))
    canvas.expect_entry("constraints", ["z <= x + y", "y <= x + z"])
    for title in PAGES.values():
        assert unpack(parse_qs(urlparse(link(page, title).get_attribute("href")).query)["scene"][0]) == canvas.scene
    with page.context.expect_page() as opened:
        link(page, "Learn").click(modifiers=["ControlOrMeta"])
    opened.value.wait_for_url(page.url.replace("/?", "/learn?"), wait_until="commit")
    expect(link(page, "Explore")).to_have_attribute("aria-current", "page")


def test_a_link_with_a_view_and_no_scene_opens_the_opener_and_presents_without_the_masthead(page, server):
    visit(page, f"{server.url}/?present=1")
    expect(page.locator(".live")).to_contain_text(example().title)
    expect(link(page, QUESTION)).to_be_hidden()


def test_a_phone_shows_the_whole_question_and_a_menu_of_pages(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/guide")
    question = link(page, QUESTION)
    expect(question).to_be_in_viewport(ratio=1)
    assert question.evaluate("link => link.scrollWidth <= link.clientWidth")
    page.get_by_role("button", name="Pages", exact=True).click()
    link(page, "Explore").click()
    expect(link(page, "Explore")).to_be_hidden()
    expect(page.locator(".verdict")).to_be_visible()
    question.click()
    expect(page.get_by_role("heading", name="My agents return")).to_be_visible()
