"""The list and the tools, used by someone whose every answer comes late."""

from playwright.sync_api import expect

from aggviz import example
from tests.browser.canvas import Canvas

THREE_WALLS = example("blank-3d").set("constraints", ["x <= 2 y", "y <= 2 z", "z <= 2 x"]).to_dict()


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_typing_goes_on_through_every_redraw(slow_page, host):
    page, canvas = slow_page, Canvas(slow_page, host, "late-flight")
    field(page, "weather agent: storm").click(click_count=3)
    for text in ("0.5", "0.25"):
        page.keyboard.type(text, delay=70)
        page.keyboard.press("Tab")
    page.keyboard.type("0.125", delay=70)
    page.keyboard.press("Shift+ArrowLeft")
    canvas.expect_entry("agents/0/output", [0.5, 0.25, 0.9])
    expect(field(page, "Team: strike")).to_have_value("0.25")
    delay = field(page, "weather agent: delay")
    expect(delay).to_be_focused()
    assert delay.evaluate("it => [it.value, it.selectionStart, it.selectionEnd]") == ["0.125", 4, 5]
    page.keyboard.press("Escape")
    expect(delay).to_have_value("0.9")

    field(page, "New wall").click()
    page.keyboard.type("storm <= 9 strike\nstrike \\le 9 storm\ndel", delay=20)
    canvas.expect_entry("constraints", ["delay <= storm + strike", "storm <= 9 strike", "strike \\le 9 storm"])
    expect(field(page, "New wall")).to_have_value("del")
    # Undo is the field's while it holds unsent text, and the scene's after that.
    page.keyboard.press("Control+z")
    canvas.settle()
    assert len(canvas.scene.constraints) == 3
    page.keyboard.press("Escape")
    page.keyboard.press("Control+z")
    canvas.expect_entry("constraints", ["delay <= storm + strike", "storm <= 9 strike"])


def test_a_typo_outlasts_a_renaming_and_a_drag(slow_page, host):
    page, canvas = slow_page, Canvas(slow_page, host)
    wall = field(page, "Wall 1")
    wall.fill("blockchian <= systems")
    x, y = canvas.place_of("triangle", "walls/0/1")
    canvas.drag((x, y), (x, y + 40))
    expect(page.locator(".fault")).to_contain_text("Did you mean blockchain?")
    assert canvas.scene.constraints != example().constraints
    page.get_by_text("what an answer is made of").click()
    field(page, "Dimension 3").fill("blockchian")
    page.keyboard.press("Enter")
    expect(page.locator(".fault")).to_contain_text("This works now")
    expect(wall).to_have_value("blockchian <= systems")
    button(page, "Apply it").dblclick()
    canvas.expect_entry("constraints", ["blockchian <= systems"])
    expect(page.locator(".fault")).to_have_count(0)


def test_a_message_does_not_move_a_row_from_under_a_double_click(page, server):
    canvas = Canvas(page, server, "late-flight")
    field(page, "Wall 1").fill("strom <= delay")
    field(page, "labour agent: storm").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(150)
    page.keyboard.type("0.3\n")
    canvas.expect_entry("agents/1/output", [0.3, 0.9, 0.9])
    expect(page.locator(".fault")).to_contain_text("Did you mean storm?")


def test_a_double_click_removes_one_row_and_undoes_two_steps(slow_page, host):
    page, canvas = slow_page, Canvas(slow_page, host, THREE_WALLS)
    button(page, "Remove wall 1").dblclick()
    canvas.expect_entry("constraints", ["y <= 2 z", "z <= 2 x"])
    # This time the next row has moved up before the second click.
    button(page, "Remove wall 1").click()
    canvas.expect_entry("constraints", ["z <= 2 x"])
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    canvas.settle()
    assert canvas.scene.constraints == ("z <= 2 x",)
    button(page, "Undo").dblclick()
    canvas.expect_entry("constraints", THREE_WALLS["constraints"])


def test_pointing_lights_an_object_everywhere_and_the_walk_lights_its_own(slow_page, host):
    page, canvas = slow_page, Canvas(slow_page, host, "late-flight")

    def lit():
        return page.locator("[data-lit]").evaluate_all(
            "all => [...new Set(all.map(it => `${it.closest('svg')?.dataset.board ?? 'list'} ${it.dataset.object}`))]"
        )

    everywhere = {f"{place} agent/1" for place in ("list", "triangle", "space", "features")}
    field(page, "Name of agent 2").hover()
    assert set(lit()) == everywhere
    page.mouse.move(5, 5, steps=20)
    assert lit() == []
    page.mouse.move(*canvas.place_of("triangle", "outputs/1"), steps=20)
    assert set(lit()) == everywhere

    button(page, "Walk me through it").click()
    expect(canvas.verdict).to_contain_text("1 of 6 The walls")
    assert set(lit()) == {"list wall/0", "triangle wall/0", "space wall/0"}
    button(page, "Next ›").dblclick()
    page.keyboard.press("ArrowRight")
    expect(canvas.verdict).to_contain_text("4 of 6 The team’s answer")
    page.keyboard.press("Escape")
    canvas.expect_rung("expanding")


def test_a_phone_shows_the_verdict_and_one_whole_board_with_legible_labels(phone, server):
    page, canvas = phone, Canvas(phone, server, "late-flight")
    smallest = "svg => Math.min(...[...svg.querySelectorAll('text')].map(it => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a))"  # noqa: E501
    expect(canvas.verdict).to_be_in_viewport(ratio=1)
    for tab, board in (("In space", "space"), ("What prompts see", "features"), ("Outputs", "triangle")):
        button(page, tab).tap()
        expect(page.locator("svg[data-board]:visible")).to_have_count(1)
        expect(canvas.board(board)).to_be_in_viewport(ratio=1)
    assert page.locator(".live").evaluate("it => it.scrollWidth <= it.clientWidth")
    button(page, "Walk me through it").tap()
    button(page, "Next ›").tap()
    expect(canvas.board("features")).to_be_visible()
    button(page, "End the walk").tap()
    button(page, "Add a wall").tap()
    expect(field(page, "Wall 2")).to_be_visible()
    for width, height in ((360, 640), (390, 844), (844, 390), (768, 1024), (1024, 768), (1280, 720), (1366, 600)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(100)
        for board in page.locator("svg[data-board]:visible").all():
            assert board.evaluate(smallest) >= 11, (width, height)
