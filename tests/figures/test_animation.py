import numpy as np
import pytest
from PIL import Image, ImageSequence

from aggviz import analyse, example
from aggviz.figures.animation import MOST_FRAMES, frame_steps


@pytest.mark.parametrize("name", ["late-flight", "two-parties", "four-way-partition"])
def test_a_gif_loops_from_the_start_to_the_repair_on_every_kind_of_board(tmp_path, name):
    analysis = analyse(example(name))
    analysis.save(tmp_path / "path.gif", bare=True)
    with Image.open(tmp_path / "path.gif") as gif:
        assert gif.info["loop"] == 0
        frames = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif)]
    assert len(frames) == len(analysis.coherence.path.steps) + 1
    assert frames[0][0, 0].tolist() == [255] * 3
    # Above the caption, only the path moves.
    changed = (frames[0][:850] != frames[-1][:850]).any(axis=2)
    assert 0 < changed.mean() < 0.02


@pytest.mark.parametrize("count", [1, MOST_FRAMES - 1, MOST_FRAMES, 5000])
def test_frames_skip_only_the_late_steps_of_a_long_path(count):
    steps = frame_steps(count)
    assert steps == sorted(set(steps))
    assert steps[:13] == list(range(count + 1))[:13]
    assert steps[-1] == count
    assert len(steps) <= MOST_FRAMES
