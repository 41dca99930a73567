"""Labels as a browser sets them, since Python only estimates their width."""

import pytest

from aggviz import Scene, example
from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.workspace import Workspace
from aggviz.scene.gallery import gallery

# Each text is sampled at points along its middle and near its top and bottom, so that slanted labels are judged fairly.
FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const texts = [...svg.querySelectorAll("text:not(.halo)")].map((text) => {
    const box = text.getBBox(), matrix = text.getScreenCTM(), points = [];
    for (let x = box.x + 1; x < box.x + box.width; x += 3)
      for (const down of [0.25, 0.5, 0.75])
        points.push(new DOMPoint(x, box.y + down * box.height).matrixTransform(matrix));
    const inside = (point) => {
      const { x, y } = point.matrixTransform(matrix.inverse());
      return x > box.x && x < box.x + box.width && Math.abs(y - box.y - box.height / 2) < 0.35 * box.height;
    };
    return { words: `${svg.parentNode.id}: ${text.textContent}`, points, inside };
  });
  const { left, right, top, bottom } = svg.getBoundingClientRect();
  const buttons = [...svg.querySelectorAll("[data-action] circle")].map((face) => face.getBoundingClientRect());
  const isUnderAButton = ({ x, y }) =>
    buttons.some((box) => Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2) < box.width / 2);
  return texts.flatMap((a, index) => [
    ...(a.points.some(isUnderAButton) ? [`${a.words} is under a button`] : []),
    ...(a.points.some(({ x, y }) => x < left || x > right || y < top || y > bottom) ? [`${a.words} leaves`] : []),
    ...texts.slice(0, index).filter((b) => a.points.some(b.inside)).map((b) => `${a.words} hits ${b.words}`),
  ]);
})"""


def long_names(size):
    names = [f"東京発の国際線が悪天候のために大幅に遅れる確率その{index}" for index in range(size)]
    return Scene.from_dict(
        {
            "version": 1,
            "dimensions": names,
            "constraints": [[-1] * (size - 1) + [1]],
            "features": [[1] + [0] * (size - 2) + [2], [0] + [1] * (size - 1)],
            "feature_names": [name * 2 for name in names[:2]],
            "agents": [{"name": names[0], "weights": [1, 0]}, {"weights": [0, 1]}],
            "aggregation": {"rule": "intersection"},
        }
    )


TILTED = {f"tilt {k}": example("late-flight").set("constraints", [f"delay <= {k} storm + strike"]) for k in (3, 4)}


@pytest.mark.parametrize("scenes", [gallery(), TILTED, {f"{size}D": long_names(size) for size in (2, 3, 4)}])
def test_labels_stay_on_the_board_and_off_each_other(page, scenes):
    page.set_content(
        "".join(
            f'<div id="{name} {board.name}" style="width:440px">{board.svg}</div>'
            for name, scene in scenes.items()
            for board in draw_boards(Workspace(scene).stage())
        )
    )
    assert page.evaluate(FAULTS) == []
