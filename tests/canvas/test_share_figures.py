from aggviz import example
from aggviz.canvas.layouts import EXPLORE
from aggviz.figures.formats import RENDERERS
from tests.canvas.screens import User, text_of

APP = EXPLORE.with_sharing(None, renderers=RENDERERS)


def offered(user):
    return {button.findtext("b") for button in user.page.iter("button")} & {"PDF", "SVG", "PNG", "Repair path as GIF"}


def test_a_figure_is_of_the_chosen_view_with_or_without_the_title():
    user = User("late-flight", APP)
    title = user.scene.title.encode()
    assert title in user.download("SVG")[1]
    user.use("View in the figure", "features")
    user.use("With title", False)
    name, svg = user.download("SVG")
    assert name == "will-the-flight-be-late-features.svg"
    assert svg.count(b"data-board=") == 1
    assert b"What prompts see" in svg
    assert title not in svg + user.download("LaTeX")[1]
    for label, start in (("PDF", b"%PDF"), ("PNG", b"\x89PNG"), ("Repair path as GIF", b"GIF89a")):
        assert user.download(label)[1].startswith(start)


def test_a_chosen_view_that_the_next_scene_lacks_is_let_go():
    user = User("late-flight", APP)
    user.use("View in the figure", "features")
    user.choose_example("two-parties")
    assert "features" not in user.download("SVG")[0]


def test_only_what_can_be_made_is_offered():
    assert offered(User("tied-edge", APP)) == {"PDF", "SVG", "PNG"}
    published = User("late-flight")
    assert offered(published) == {"SVG", "PNG"}
    assert "PDF and GIF need the aggviz app" in text_of(published.page)


def test_a_refused_figure_says_why():
    user = User(example().set("title", "किताब"), APP)
    user.use("PDF")
    (fault,) = user.faults()
    assert "Save the figure as SVG" in fault
    assert user.page.find(".//*[@data-download]") is None
