"""The slowest known scenes within the limits."""

import random
from math import cos, pi, sin
from time import perf_counter

from aggviz import Scene
from aggviz.analysis.as_json import check_json
from aggviz.canvas.layouts import EXPLORE
from aggviz.canvas.screen import Screen
from aggviz.canvas.screen_parts import WHY
from aggviz.canvas.workspace import Workspace

# Found by hill climbing: these twelve walls leave an 8D slice with over 700 vertices.
WALLS_8D = [
    [-1, 8, -89, -33, 31, 25, 4, -22],
    [30, 1, 52, -52, 25, -75, -40, -75],
    [-27, 51, -50, 6, 46, -47, 3, -70],
    [-83, 101, -30, 17, 46, -96, -28, 37],
    [-70, 89, 32, -71, 36, -11, 10, 19],
    [-15, -111, 44, -61, -50, 8, 33, 65],
    [-102, 46, 23, 2, -46, 16, -107, -18],
    [79, -35, -52, -85, 4, 29, -89, -134],
    [-3, 46, 49, -50, -29, 45, -30, -105],
    [-16, -47, 13, -104, 57, 43, 30, -6],
    [15, -100, 35, -52, 29, 29, -32, -18],
    [-86, -90, -66, -113, 119, 117, -68, 74],
]


def many_corners(size, rng):
    """Walls with 17-digit coefficients. In 6D they follow the trigonometric moment curve, which gives 420 vertices."""
    if size == 8:
        return [[entry + rng.random() / 10 for entry in wall] for wall in WALLS_8D]
    angles = [2 * pi * (index + rng.random() / 2) / 24 for index in range(24)]
    waves = [[cos(t), sin(t), cos(2 * t), sin(2 * t), cos(3 * t)] for t in angles]
    return [[entry - 0.05 for entry in (*wave, -sum(wave))] for wave in waves]


def elicitation_scene(size, reward, kind):
    rng = random.Random(0)
    features = {
        "random": [[rng.random() for _ in range(size)] for _ in range(8)],
        "extreme": [[rng.uniform(1, 9) * 10.0 ** rng.randrange(-99, 99) for _ in range(size)] for _ in range(8)],
        # Every vertex ties.
        "flat": [[1] * size] * 8,
        # The whole slice is elicitable, and optima lie deep inside it.
        "identity": [[int(i == j % size) for i in range(size)] for j in range(8)],
        # A few features, so that large sets tie.
        "two": [[1 + i * (j % 2) + (size - i) * (1 - j % 2) for i in range(size)] for j in range(8)],
    }[kind]
    return {
        "version": 1,
        "dimensions": [f"x{i}" for i in range(size)],
        "constraints": many_corners(size, rng),
        "features": features,
        "agents": [{"reward": reward, "weights": [0.1 + rng.random() for _ in features]} for _ in range(8)],
        "aggregation": {"rule": "addition"},
        "goal": [round(rng.random(), 2) for _ in range(size)],
    }


def with_long_numbers(size, reward):
    rng, scene = random.Random(0), elicitation_scene(size, reward, "random")
    for field in ("constraints", "features"):
        scene[field] = [[f"{entry:.8f}{rng.randrange(10**35)}" for entry in row] for row in scene[field]]
    return scene


def coherence_scene(size, relations, owners, entry=lambda rng: round(rng.random(), 3)):
    rng = random.Random(0)
    return {
        "version": 1,
        "dimensions": [f"x{i}" for i in range(size)],
        "agents": [{"output": [entry(rng) for _ in range(size)]} for _ in range(owners)],
        "aggregation": {"rule": "owner", "owners": [i % owners for i in range(size)]},
        "relations": relations,
    }


def worst_scenes():
    for size in (6, 8):
        for reward in ("linear", "balanced", "weakest"):
            for kind in ("random", "extreme", "flat", "identity", "two"):
                yield f"{size}D, {reward} rewards, {kind} features", elicitation_scene(size, reward, kind)
            yield f"{size}D, {reward} rewards, 45-digit numbers", with_long_numbers(size, reward)
    every = ", ".join(f"x{i}" for i in range(200))
    yield "200-way partition, 200 agents", coherence_scene(200, [f"partition({every})"], 200)
    yield "200 chained implications", coherence_scene(200, [f"implies(x{i}, x{i + 1})" for i in range(199)], 200)
    yield (
        "40 questions, too many worlds to list",
        coherence_scene(40, [f"exclusive(x{i}, x{i + 1})" for i in range(39)], 4),
    )
    yield "16 questions, 65,535 worlds", coherence_scene(16, [" or ".join(f"x{i}" for i in range(16))], 4)
    yield "16 questions, overlapping", coherence_scene(16, [f"x{i} or x{i + 1} or not x{i + 2}" for i in range(14)], 4)
    yield "40,000 formulas", coherence_scene(200, [], 200, lambda rng: f"1 - 1/{rng.randrange(1000, 5900)}")
    pairs = [f"exclusive(x{i}, x{j})" for i in range(63) for j in range(i)]
    yield "1,953 pairwise exclusions", coherence_scene(63, pairs, 4)


def measure():
    """Seconds by the scene's name, for all that `aggviz check --json` prints and all that Explore draws."""
    seconds = {}
    for name, written in worst_scenes():
        start = perf_counter()
        workspace = Workspace(Scene.from_dict(written))
        check_json(workspace.analysis)
        workspace.unfolded.add(WHY)
        Screen(workspace, EXPLORE).html()
        seconds[name] = perf_counter() - start
    return seconds
