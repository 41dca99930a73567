"""One visual language for every page. Colour never stands alone: agents have numbers, and regions names."""

AGENTS = ("#0072B2", "#D55E00", "#B8860B", "#3D9BD6", "#8C564B", "#7B61C4", "#6B7A1E", "#C2185B")
ELICITABLE = "#009E73"
COHERENT = "#B5529E"
FEASIBLE = "#6F9CC4"
BY_ADDITION = "#C98A00"
BY_INTERSECTION = "#7B61C4"
MUTED = "#7C8797"
GRID = "rgba(124,135,151,0.22)"
ALERT = "#D1493F"


def agent_colour(index: int) -> str:
    return AGENTS[index % len(AGENTS)]
