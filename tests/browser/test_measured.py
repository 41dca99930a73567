from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from aggviz import example
from aggviz.scene.links import unpack
from tests.browser.running import upload

NAME = "<script>$x$ 5% _a_ :smile: =1+1"
TABLE = f"""label,role,n,a,b,c,d
one,agent,400,0.8,0.01,0.1,0
two,agent,400,0.03,0.7,0.1,0
team,aggregate,400,0.4,0.4,0.015,0
{NAME},prompt,400,0.6,0.2,0.1,0
"""


def see_the_columns_then_plot_d_upwards(page):
    page.get_by_role("button", name="Match your columns").click()
    expect(page.get_by_role("combobox", name="role")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Choose axes").click()
    page.get_by_role("combobox", name="Up").click()
    page.get_by_role("option", name="d", exact=True).click()
    expect(page.locator(".ytitle").first).to_have_text("d")


def opened_scene(page):
    page.wait_for_url(lambda url: "scene=" in url)
    return unpack(parse_qs(urlparse(page.url).query)["scene"][0])


def test_the_chooser_leads_to_an_experiment_and_on_to_its_scene(page, server):
    page.goto(f"{server.url}/guide")
    page.get_by_role("button", name="Go to Measured").click()
    expect(page.locator(".headline")).to_contain_text("0.63 to 1.02")
    page.get_by_text("Only the common ground").click()
    expect(page.locator(".headline")).to_contain_text("0.07 to 0.35")
    page.get_by_role("button", name="Open its gallery scene").click()
    assert opened_scene(page) == example("binding-set-contraction")


def test_an_upload_is_drawn_downloaded_and_opened_as_a_scene(page, server, tmp_path):
    page.goto(f"{server.url}/measured")
    file = tmp_path / "outputs.csv"
    expect(page.locator(".headline")).to_be_visible()
    file.write_text(TABLE.replace("0.8,", "80,"))
    upload(page, file)
    expect(page.get_by_text("row 2, column “a”: “80” is not between 0 and 1")).to_be_visible()
    file.write_text(TABLE)
    upload(page, file)
    expect(page.locator(".headline")).to_contain_text(f"The gap to the closest, “{NAME}”")
    expect(page.locator(".legendtext").get_by_text(f"Closest: {NAME}").first).to_be_visible()

    see_the_columns_then_plot_d_upwards(page)
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download results").click()
    assert f"{NAME},prompt,400" in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("button", name="Open as a scene").click()
    page.get_by_role("button", name="Open in Explore").click()
    scene = opened_scene(page)
    assert scene.get("agents/0/output") == [0.8, 0, 0.1, 0]
    assert scene.get("aggregation/point") == [0.4, 0.4, 0, 0]


def test_the_names_of_two_outputs_near_the_floor_stay_apart(page, server):
    page.goto(f"{server.url}/measured")
    page.get_by_text("Only the common ground").click()
    expect(page.locator(".headline")).to_contain_text("0.07 to 0.35")
    page.get_by_text("3D", exact=True).click()
    names = page.locator(".annotation-scene .annotation-text")
    expect(names).to_have_count(2)
    upper, lower = names.evaluate_all("(all) => all.map((n) => n.getBoundingClientRect()).sort((a, b) => a.y - b.y)")
    assert upper["bottom"] <= lower["top"]


def test_raw_lists_are_matched_and_each_aggregate_is_drawn(page, server):
    page.goto(f"{server.url}/measured")
    page.get_by_text("Raw lists", exact=True).click()
    expect(page.locator(".headline")).to_contain_text("The union (135 items, 91 different) reached")
    expect(page.get_by_role("button", name="Open as a scene")).to_have_count(2)
    text = "list,Title,topics\nagent 1,p,a\nagent 2,q,b\nprompt,p,a"
    upload(page, {"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode()})
    page.get_by_role("combobox", name="item", exact=True).click()
    page.get_by_role("option", name="Title").click()
    expect(page.locator(".headline")).to_contain_text("The intersection is empty")
    expect(page.get_by_role("button", name="Open as a scene")).to_have_count(1)


def test_a_column_is_left_out_even_when_it_cannot_be_read(page, server):
    def upload_with(last):
        text = f"label,role,n,a,temperature\nteam,aggregate,200,.5,0\np,prompt,200,.5,{last}"
        upload(page, {"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode()})

    page.goto(f"{server.url}/measured")
    expect(page.locator(".headline")).to_be_visible()
    upload_with(0.7)
    expect(page.locator(".headline")).to_contain_text("“temperature” alone decides this")
    upload_with(1.2)
    expect(page.get_by_text("If the column holds no shares, leave it out.")).to_be_visible()
    page.get_by_role("combobox", name="Columns to leave out").click()
    page.get_by_role("option", name="temperature").click()
    expect(page.locator(".headline")).to_contain_text("not shown to be new")
    page.reload()
    expect(page.get_by_text("Left out, as you asked: “temperature”.")).to_be_visible()
