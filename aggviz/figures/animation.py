"""The repair's path as a GIF that loops."""

from dataclasses import replace
from io import BytesIO
from math import dist

import numpy as np
from numpy.typing import NDArray

from aggviz.canvas.figure import SceneFigure
from aggviz.figures.path import shown_path
from aggviz.figures.stills import figure_png

MOST_FRAMES = 30
# The first steps tell the story, so none of these is skipped.
_FIRST_STEPS = 12
# In milliseconds. Later steps are tiny, so each goes by a little faster than the one before.
_FIRST_FRAME, _SHORTEST_FRAME, _LAST_FRAME = 1600, 400, 3500
_QUICKENING = 0.88
_PIXELS_PER_POINT = 2
# A GIF has 256, of which one marks what has not changed.
_MOST_COLOURS = 255
# Pillow matches colours coarsely, and would take a nearly white one for the paper.
_LEAST_COLOUR_GAP = 11


def path_gif(figure: SceneFigure) -> bytes:
    from PIL import Image

    steps = frame_steps(len(shown_path(figure).steps))
    stills = [replace(figure, view=replace(figure.view, step=step)) for step in steps]
    pictures = [Image.open(BytesIO(figure_png(still, _PIXELS_PER_POINT))).convert("RGB") for still in stills]
    # A longer caption makes its picture taller.
    size = max(picture.size for picture in pictures)
    # With one palette, a frame holds only what has changed, and no colour flickers.
    palette = Image.new("P", (1, 1))
    palette.putpalette(_commonest_colours(np.asarray(pictures[-1])))
    frames = []
    for picture in pictures:
        paper = Image.new("RGB", size, "white")
        paper.paste(picture)
        frames.append(paper.quantize(palette=palette, dither=Image.Dither.NONE))
    durations = [max(_SHORTEST_FRAME, round(_FIRST_FRAME * _QUICKENING**index)) for index in range(len(frames) - 1)]
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=[*durations, _LAST_FRAME], loop=0)
    return file.getvalue()


def _commonest_colours(pixels: NDArray[np.uint8]) -> bytes:
    """A palette that keeps the flat fills true, where Pillow's own would average them with their edges."""
    colours, counts = np.unique(pixels.astype(np.uint32) @ [1 << 16, 1 << 8, 1], return_counts=True)
    chosen: list[bytes] = []
    for packed in colours[np.argsort(-counts, kind="stable")]:
        colour = int(packed).to_bytes(3)
        if all(dist(colour, other) >= _LEAST_COLOUR_GAP for other in chosen):
            chosen.append(colour)
        if len(chosen) == _MOST_COLOURS:
            break
    return b"".join(chosen)


def frame_steps(count: int) -> list[int]:
    """From the start, step 0, to the end. A long path is taken in ever longer strides."""
    if count < MOST_FRAMES:
        return list(range(count + 1))
    later = np.geomspace(_FIRST_STEPS, count, MOST_FRAMES - _FIRST_STEPS).round()
    return [*range(_FIRST_STEPS), *sorted(set(map(int, later)))]
