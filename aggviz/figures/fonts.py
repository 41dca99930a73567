"""A figure's text, fitted to the renderer's fonts. It brings Liberation Sans, and finds any other on the computer."""

import re
from functools import lru_cache
from unicodedata import normalize
from xml.etree import ElementTree

from aggviz.errors import InputError
from aggviz.text import quoted, some_of

_OWN_FONT = "'Liberation Sans'"
_BEYOND_OWN_FONT = re.compile("[^ -\u017f\u0384-\u03ce\u0400-\u045f–—‘’“”•…€←↑→↓↔−√∞≈≠≤≥]")
# The renderer sets a whole line in one font. Left to itself, it takes any that will do, even a bold or a serif one.
_BROAD_FONTS = f"'DejaVu Sans', 'Arial Unicode MS', 'Segoe UI Symbol', {_OWN_FONT}"
# Even with a font, it garbles the scripts from Devanagari to Myanmar, Khmer, and Hebrew in one line with Arabic.
_GARBLED = re.compile("[\u0900-\u109f\u1780-\u17ff]|^(?=.*[\u0590-\u05ff])(?=.*[\u0600-\u06ff])")
_SMALL_DIGITS = re.compile("([₀-₉]+|[⁰¹²³⁴-⁹]+)")
# In a PDF's map from glyphs to characters, glyph 0 is the box that stands for one that the font lacks.
_MISSING_GLYPH = re.compile(rb"beginbfchar\s+<0000>")


def with_known_fonts(svg: str) -> str:
    """The same picture, ready for the renderer. Text that it would garble or draw as boxes raises InputError."""
    picture = ElementTree.fromstring(svg)
    undrawable = []
    for line in picture.findall(".//{*}text"):
        words = line.text or ""
        if _GARBLED.search(words):
            raise InputError(
                f"The letters of {quoted(words)} would come out wrong in a PDF, PNG or GIF. Save the figure as SVG."
            )
        _shift_small_digits(line)
        line.set("font-family", _OWN_FONT)
        if _BEYOND_OWN_FONT.search("".join(line.itertext())):
            line.set("font-family", _BROAD_FONTS)
            # Labels were given room for a font as narrow as Liberation Sans.
            line.set("font-stretch", "semi-condensed")
            if not _is_drawable(ElementTree.tostring(line, encoding="unicode")):
                undrawable.append(quoted(words))
    if undrawable:
        raise InputError(
            f"The computer that runs aggviz has no font for all of {some_of(list(dict.fromkeys(undrawable)), 3)}."
            " Install one and start aggviz again, or save the figure as SVG."
        )
    return ElementTree.tostring(picture, encoding="unicode")


def _shift_small_digits(line: ElementTree.Element) -> None:
    """The renderer's own font lacks the digit of x₁, so a plain one is shrunk and lowered."""
    line.text, *rest = _SMALL_DIGITS.split(line.text or "")
    for digits, following in zip(rest[::2], rest[1::2], strict=True):
        style = {"font-size": "70%", "baseline-shift": "-20%" if digits[0] >= "₀" else "45%"}
        span = ElementTree.SubElement(line, "{http://www.w3.org/2000/svg}tspan", style)
        span.text, span.tail = normalize("NFKC", digits), following


@lru_cache(maxsize=256)
def _is_drawable(line: str) -> bool:
    from vl_convert import svg_to_pdf

    alone = f'<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">{line}</svg>'
    return not _MISSING_GLYPH.search(svg_to_pdf(alone))
