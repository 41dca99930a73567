"""PDF, PNG and SVG, and the choices that they take."""

import re
import zlib
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from aggviz import InputError, analyse, example
from aggviz.cli import main
from aggviz.figures.fonts import with_known_fonts


@pytest.fixture
def export(tmp_path):
    """Runs the command on an example. Gives its result, and the file's content if there is one."""

    def run(name, *options, scene="opener"):
        source, output = tmp_path / "scene.json", tmp_path / name
        source.write_text(example(scene).compact_json, encoding="utf-8")
        result = CliRunner().invoke(main, ["export", str(source), "-o", str(output), *options])
        return result, output.read_bytes() if output.exists() else None

    return run


def words_in(svg):
    return " ".join(line.text for line in ElementTree.fromstring(svg).findall(".//{*}text"))


def characters_in(pdf):
    """Those that the embedded fonts say they draw."""
    text = pdf
    for stream in re.findall(rb"stream\n(x.*?)\nendstream", pdf, re.S):
        text += zlib.decompress(stream)
    maps = b"".join(re.findall(rb"beginbfchar(.*?)endbfchar", text, re.S))
    return {bytes.fromhex(code.decode()).decode("utf-16-be") for code in re.findall(rb"> <(\w+)>", maps)}


def test_a_pdf_is_vectors_and_real_text(tmp_path):
    analyse(example().set("title", "Ωμέγα → Жук x₇")).save(tmp_path / "a.pdf")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert not re.search(rb"/Subtype\s*/Image", pdf)
    assert b"/FontFile" in pdf
    assert set("Ωέ→Ж≤7") <= characters_in(pdf)


def test_a_png_of_one_view_is_cropped_and_on_white(export):
    picture = Image.open(BytesIO(export("a.png", "--panels", "outputs", "--bare")[1]))
    pixels = np.asarray(picture.convert("RGBA"))
    assert picture.width == 1800
    assert picture.height < 1.1 * picture.width
    assert pixels[0, 0].tolist() == [255] * 4
    assert 0.05 < (pixels < 250).any(axis=2).mean() < 0.5


def test_bare_panels_and_layers_each_leave_out_their_part(export):
    scene = example()
    whole = words_in(export("a.svg")[1])
    for options, gone, kept in (
        (["--bare"], [scene.title, "The team reaches"], "rescaled"),
        (["--panels", "space,features"], ["Outputs"], "In space"),
        (["--layers", "cone,agents"], ["repair", "The team reaches"], scene.title),
    ):
        words = words_in(export("a.svg", *options)[1])
        assert kept in words
        assert all(part in whole and part not in words for part in gone)


def test_a_step_stops_the_path_there(export):
    def drawn(step):
        svg = export("a.svg", "--panels", "space", "--step", str(step))[1]
        line = ElementTree.fromstring(svg).find(".//*[@data-path]")
        return line.get("points").split(), words_in(svg)

    count = len(analyse(example()).coherence.path.steps)
    (early, caption), (whole, last_caption) = drawn(2), drawn(count + 5)
    assert (early, len(whole)) == (whole[:3], count + 1)
    assert f"Step 2 of {count}" in caption
    assert f"Step {count} of {count}" in last_caption


@pytest.mark.parametrize(
    ("name", "options", "scene", "cause"),
    [
        ("a.pdf", ["--panels", "outputs,sky"], "opener", "none called “sky”"),
        ("a.pdf", ["--panels", ""], "opener", "one name or more"),
        ("a.pdf", ["--panels", "features"], "two-parties", "no panel “features”"),
        ("a.png", ["--layers", "walls"], "opener", "Choose from cone"),
        ("a.svg", ["--step", "-1"], "opener", "whole number"),
        ("a.svg", ["--step", "1", "--panels", "outputs"], "opener", "the panel “space”"),
        ("a.svg", ["--step", "1"], "tied-edge", "no relations"),
        ("a.gif", [], "tied-edge", "no relations"),
        ("a.gif", [], "blank-quote", "fit together already"),
        ("a.gif", ["--layers", "cone"], "opener", "the layer “path”"),
        ("a.gif", ["--step", "1"], "opener", "not to .gif"),
        ("a.tex", ["--panels", "space"], "opener", "not to .tex"),
        ("absent/a.pdf", [], "opener", "was not written"),
    ],
)
def test_a_choice_that_cannot_be_honoured_is_refused(export, name, options, scene, cause):
    result, content = export(name, *options, scene=scene)
    assert (result.exit_code, content) == (2, None)
    assert cause in result.stderr


@pytest.mark.parametrize("options", [{"panels": 3}, {"layers": [None]}, {"step": True}, {"step": 1.5}, {"bare": "no"}])
def test_python_values_of_the_wrong_kind_are_refused(tmp_path, options):
    with pytest.raises(InputError) as caught:
        analyse(example()).save(tmp_path / "a.svg", **options)
    assert [caught.value.place] == list(options)


# No font has U+0378, which Unicode leaves unassigned.
@pytest.mark.parametrize(("title", "cause"), [("a\u0378", "no font"), ("किताब", "wrong"), ("שלום مرحبا", "wrong")])
def test_text_that_would_be_drawn_wrong_is_refused_but_for_svg(tmp_path, title, cause):
    analysis = analyse(example().set("title", title))
    with pytest.raises(InputError, match=cause) as caught:
        analysis.save(tmp_path / "a.png")
    assert title in str(caught.value)
    analysis.save(tmp_path / "a.svg")
    assert title in words_in((tmp_path / "a.svg").read_bytes())


def test_small_digits_become_shifted_plain_ones():
    svg = with_known_fonts('<svg xmlns="http://www.w3.org/2000/svg"><text>x₁₂ + y²</text></svg>')
    (line,) = ElementTree.fromstring(svg)
    assert "".join(line.itertext()) == "x12 + y2"
    assert [span.get("baseline-shift").startswith("-") for span in line] == [True, False]
