"""How long the What if page takes over a 41 × 41 map of verdicts, for each gallery scene."""

from time import perf_counter

from aggviz import sweep
from aggviz.scene.gallery import gallery
from aggviz.whatif.quantities import Quantities
from aggviz.whatif.sweep_charts import sweep_chart
from aggviz.whatif.sweep_regions import regions
from aggviz.whatif.sweeps import MAP_STEPS


def measure():
    """Seconds by the scene's name: the first two numbers in the page's menu are varied, and the chart is built."""
    seconds = {}
    for name, scene in gallery().items():
        across, up, *_ = Quantities(scene).by_path
        start = perf_counter()
        found = sweep(scene, across, up, steps=MAP_STEPS)
        sweep_chart(found, regions(found))
        seconds[name] = perf_counter() - start
    return seconds
