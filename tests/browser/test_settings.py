"""Every setting survives a change of page. The test finds the controls itself, so a new one needs no entry."""

import time

import pytest
from playwright.sync_api import expect

from aggviz.app.pages import PAGES
from tests.browser.running import script_ended, upload
from tests.browser.test_measured import see_the_columns_then_plot_d_upwards

# Some of Measured's settings show only past three dimensions.
OUTPUTS = b"""label,role,n,a,b,c,d
A,agent,500,.7,.1,.1,.1
B,agent,500,.1,.7,.1,.1
T,aggregate,500,.4,.4,.1,.1
P,prompt,500,.1,.1,.4,.4"""

# A page, then the words to click, or a table to upload, on the way to each of its screens.
SCREENS = [
    ("coherence",),
    ("coherence", "A table of forecasts"),
    ("team_size",),
    ("measured",),
    ("measured", OUTPUTS),
    ("what_if",),
    ("what_if", "Design a team"),
    ("what_if", "Test a claim"),
]
# These lead to another screen. So does another match for a column, which test_uploads.py covers.
LEFT_ALONE = {"What to audit", "Tool", "Open any clique", "label", "role", "n"}
CONTROLS = "[role=radiogroup], input:not([type=file], [type=hidden]), textarea"
EXPANDERS = "[data-testid=stExpander] summary"
# An expander counts as open until it has slid shut.
NOTHING_SLIDES = "() => [...document.querySelectorAll('details')].every(part => !part.getAnimations().length)"
NOTE_NEXT_REQUEST = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (request) {
        window.repeatRequest ??= () => send.call(this, request);
        send.call(this, request);
    };
}"""
DESCRIBE = """controls => controls.map(control => {
    const tags = control.closest('[data-testid=stMultiSelect]')?.querySelectorAll('[data-tag]');
    const kind = tags ? 'tags' : control.getAttribute('role') ?? control.type;
    const values = {
        tags: () => [...tags].map(tag => tag.ariaLabel).join(),
        radiogroup: () => control.querySelector('[aria-checked=true]')?.textContent,
        switch: () => control.checked,
        checkbox: () => control.checked,
    };
    return {
        label: control.ariaLabel,
        kind,
        value: kind in values ? values[kind]() : control.value,
        // A form's fields belong to its button, and set nothing.
        shown: control.checkVisibility() && !control.disabled && !control.closest('[data-testid=stForm]'),
        inScene: Boolean(control.closest('.screen')),
    };
})"""


def controls(area):
    """Each control that is shown, by its label and its place among those with that label."""
    found = {}
    for index, control in enumerate(area.locator(CONTROLS).evaluate_all(DESCRIBE)):
        if control["shown"]:
            place = sum(label == control["label"] for label, _ in found)
            found[control["label"], place] = control | {"index": index}
    return found


def settings(area):
    tabs = area.get_by_role("tab", selected=True).all_inner_texts()
    expanders = area.locator(EXPANDERS).evaluate_all(
        "titles => titles.map(title => [title.querySelector('p').textContent, title.parentElement.open])"
    )
    values = {name: control["value"] for name, control in controls(area).items()}
    return values | dict(expanders) | {"open tabs": tabs}


def settle(page):
    """Wait until the script has stopped and the controls have stood still for a moment."""
    last = None
    while True:
        page.wait_for_timeout(200)
        script_ended(page)
        expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
        page.wait_for_function(NOTHING_SLIDES)
        last, previous = settings(page), last
        if last == previous:
            return


def change(page, element, kind, value):
    if kind == "radiogroup":
        element.locator("[aria-checked=false]").first.click()
    elif kind in ("switch", "checkbox"):
        element.press("Space")
    elif kind in ("combobox", "tags"):
        # Scrolling closes an open menu.
        element.hover()
        page.wait_for_timeout(200)
        if kind == "tags" and value:
            element.press("Backspace")
        else:
            element.click()
            expect(page.get_by_role("option").first).to_be_visible()
            others = page.get_by_role("option", selected=False).filter(has_not_text="Select all")
            (others if others.count() else page.get_by_role("option")).first.click()
        element.blur()
    elif kind == "range":
        element.press("ArrowLeft" if value == element.get_attribute("max") else "ArrowRight")
    else:
        element.fill(value + "1")
        element.blur()


def change_all(page, area, done):
    """A change may bring up more controls. The scene's own fields are only compared, since the scene holds them."""
    while waiting := [
        (name, control)
        for name, control in controls(area).items()
        if name not in done and name[0] not in LEFT_ALONE and not control["inScene"]
    ]:
        name, control = waiting[0]
        done.add(name)
        change(page, area.locator(CONTROLS).nth(control["index"]), control["kind"], control["value"])
        settle(page)


def take_steps(page, steps):
    for step in steps:
        if isinstance(step, bytes):
            upload(page, {"name": "t.csv", "mimeType": "text/csv", "buffer": step})
            expect(page.get_by_text("Your file: t.csv")).to_be_visible()
            script_ended(page)
            expect(page.get_by_role("button", name="Choose axes")).to_be_visible()
        else:
            page.get_by_text(step).first.click()
        settle(page)


def leave_and_return(page, name):
    page.get_by_role("link", name="When does a team of AI agents beat one?", exact=True).click()
    expect(page.get_by_role("heading", name="My agents return")).to_be_visible()
    settle(page)
    page.get_by_role("link", name=PAGES[name], exact=True).click()
    expect(page.get_by_role("heading", name="My agents return")).to_be_hidden()
    settle(page)


def forgotten_since(before, area):
    deadline = time.monotonic() + 5
    while (after := settings(area)) != before and time.monotonic() < deadline:
        time.sleep(0.2)
    return [
        f"{name}: {value!r} became {after.get(name)!r}" for name, value in before.items() if after.get(name) != value
    ]


def step_name(step):
    return "an upload" if isinstance(step, bytes) else step


def test_every_page_is_visited():
    # These two have no widget: each is one canvas.
    assert {name for name, *_ in SCREENS} == set(PAGES) - {"explore", "learn"}


@pytest.mark.parametrize("screen", SCREENS, ids=lambda screen: ", ".join(map(step_name, screen)))
def test_every_setting_survives_a_change_of_page(page, server, screen):
    name, *steps = screen
    page.goto(f"{server.url}/{name}")
    expect(page.get_by_test_id("stMain").locator("h1, [data-testid=stPopoverButton]").first).to_be_visible()
    settle(page)
    take_steps(page, steps)
    main, menu = page.get_by_test_id("stMain"), page.get_by_test_id("stPopoverBody")
    done, forgotten, checked = set(), [], set()

    def check(area, reopen=lambda: None):
        change_all(page, area, done)
        before = settings(area)
        checked.update(before)
        page.keyboard.press("Escape")
        leave_and_return(page, name)
        reopen()
        forgotten.extend(forgotten_since(before, area))

    def open_menu(button):
        if button.get_attribute("aria-expanded") == "false":
            button.click()
        settle(page)

    for button in main.get_by_test_id("stPopoverButton").all():
        open_menu(button)
        if controls(menu):
            check(menu, lambda button=button: open_menu(button))
        page.keyboard.press("Escape")
        settle(page)
    for tab in main.get_by_role("tab").all():
        tab.click()
        settle(page)
        check(main)
    for title in main.locator(EXPANDERS).all():
        title.click()
        settle(page)
    check(main)
    assert checked
    assert not forgotten, "\n".join(forgotten)


def test_a_repeated_request_for_a_page_matches_no_column(page, server):
    """The masthead asks again when an answer is slow, and each request carries the values of the page being left."""
    page.goto(f"{server.url}/measured")
    expect(page.locator(".headline")).to_be_visible()
    take_steps(page, [OUTPUTS])
    see_the_columns_then_plot_d_upwards(page)
    script_ended(page)

    page.evaluate(NOTE_NEXT_REQUEST)
    page.get_by_role("link", name="When does a team of AI agents beat one?", exact=True).click()
    expect(page.get_by_role("heading", name="My agents return")).to_be_visible()
    script_ended(page)
    page.evaluate("repeatRequest()")
    settle(page)
    page.get_by_role("link", name=PAGES["measured"], exact=True).click()
    expect(page.locator(".ytitle").first).to_have_text("d")
