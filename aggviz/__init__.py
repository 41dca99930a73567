"""See when combining AI agents achieves something that one agent cannot.

The names in `__all__`, and `__version__`, are the public interface. The submodules are private, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aggviz.api import Analysis as Analysis
    from aggviz.api import analyse as analyse
    from aggviz.api import find_counterexample as find_counterexample
    from aggviz.errors import InputError as InputError
    from aggviz.forecasts.one_forecast import repair as repair
    from aggviz.forecasts.study import study_forecasts as study_forecasts
    from aggviz.measured.study import study_measured as study_measured
    from aggviz.notebook.widget import explore as explore
    from aggviz.scene.gallery import example as example
    from aggviz.scene.scene import Scene as Scene
    from aggviz.team_size.study import study_teams as study_teams
    from aggviz.whatif.design import design_team as design_team
    from aggviz.whatif.sweeps import sweep as sweep

__version__ = "1.0.0"

# Imported on use, so that starting the app pays for none of them.
_HOMES = {
    "Analysis": "api",
    "InputError": "errors",
    "Scene": "scene.scene",
    "analyse": "api",
    "design_team": "whatif.design",
    "example": "scene.gallery",
    "explore": "notebook.widget",
    "find_counterexample": "api",
    "repair": "forecasts.one_forecast",
    "study_forecasts": "forecasts.study",
    "study_measured": "measured.study",
    "study_teams": "team_size.study",
    "sweep": "whatif.sweeps",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'aggviz' has no attribute {name!r}")
    return getattr(import_module(f"aggviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
