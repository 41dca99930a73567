"""A full analysis of a changed 3D scene, against the same programs written plainly in cvxpy."""

import random
from itertools import combinations
from statistics import median
from time import perf_counter

import cvxpy as cp
import numpy as np

from aggviz import analyse
from aggviz.elicitation.faces import elicitable_faces
from aggviz.geometry.cone import vertices
from aggviz.scene.gallery import gallery


def changed_scenes(changes):
    """Each 3D gallery scene with linear rewards, with one feature moved at random, as a drag moves it."""
    rng = random.Random(0)
    for scene in gallery().values():
        linear = all(agent.weights and agent.reward in (None, "linear") for agent in scene.agents)
        if len(scene.dimensions) == 3 and linear:
            yield from (scene.set("features/0/2", round(rng.uniform(0.1, 3), 4)) for _ in range(changes))


def ours(scene):
    analysis = analyse(scene)
    analysis.to_dict()
    elicitable_faces(analysis.model)
    return analysis


def solved(objective, constraints):
    return cp.Problem(objective, constraints).solve()


def with_cvxpy(analysis):
    """The aggregate's efficiency, after all the programs. The slice's vertices and the worlds are given for free."""
    features = np.array(analysis.resolved.features, dtype=float)
    walls = np.vstack([np.array(analysis.resolved.walls, dtype=float).reshape(-1, 3), -np.eye(3)])

    def efficiency(x):
        y = cp.Variable(3)
        return solved(cp.Minimize(cp.sum(y)), [walls @ y <= 0, features @ y >= features @ x]) / x.sum()

    def touching(x):
        return walls[np.abs(walls @ x) < 1e-9]

    for agent in analysis.resolved.agents:
        x = cp.Variable(3)
        reward = np.array(agent.weights, dtype=float) @ features @ x
        solved(cp.Maximize(reward), [walls @ x <= 0, cp.sum(x) <= float(agent.budget)])
    outputs, team = np.array(analysis.outputs, dtype=float), np.array(analysis.team_output, dtype=float)
    corners = np.array(vertices(analysis.model.cone.corners), dtype=float)
    middles = [(a + b) / 2 for a, b in combinations(corners, 2)]
    edges = [middle for middle in middles if len(touching(middle))]
    for x in (*outputs, *corners, *edges, corners.mean(axis=0)):
        efficiency(x)
    if analysis.coherence:
        worlds = analysis.system.worlds().astype(float)
        for norm in (cp.sum_squares, cp.norm1):
            chances = cp.Variable(len(worlds), nonneg=True)
            solved(cp.Minimize(norm(worlds.T @ chances - team)), [cp.sum(chances) == 1])
    if not analysis.aggregate.feasible or not team.any():
        return None
    # Power takes at least this one program.
    d = cp.Variable(3)
    blocked = [touching(x)[:1] @ d >= 1 for x in outputs if len(touching(x))]
    solved(cp.Minimize(0), [cp.sum(d) == 0, *blocked, *(wall @ d <= 0 for wall in touching(team))])
    return efficiency(team)


def measure(changes=15):
    times, their_times = [], []
    for scene in changed_scenes(changes):
        start = perf_counter()
        analysis = ours(scene)
        middle = perf_counter()
        efficiency = with_cvxpy(analysis)
        times.append(middle - start)
        their_times.append(perf_counter() - middle)
        if efficiency is not None:
            assert abs(efficiency - analysis.aggregate.efficiency) < 1e-5
    return {"scenes": len(times), "ms": 1000 * median(times), "cvxpy_ms": 1000 * median(their_times)}
