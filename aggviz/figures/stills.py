"""A figure as PDF or PNG. The renderer is large, so it is imported on use."""

from aggviz.canvas.figure import SceneFigure
from aggviz.figures.fonts import with_known_fonts

# One unit of a board is a point, so a PNG prints as large as the PDF.
_POINTS_PER_INCH = 72


def figure_pdf(figure: SceneFigure) -> bytes:
    from vl_convert import svg_to_pdf

    return svg_to_pdf(with_known_fonts(figure.svg()))


def figure_png(figure: SceneFigure, pixels_per_point: int = 4) -> bytes:
    from vl_convert import svg_to_png

    return svg_to_png(with_known_fonts(figure.svg()), ppi=pixels_per_point * _POINTS_PER_INCH)
