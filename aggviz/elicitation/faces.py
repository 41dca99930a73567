"""The elicitable set, as faces of the cone. Elicitability depends only on the walls that an output touches."""

from functools import lru_cache

from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.model import Model
from aggviz.errors import InputError
from aggviz.geometry.cone import Face
from aggviz.geometry.exact import Vector, combine

MOST_FACES_VISITED = 3000


@lru_cache(maxsize=32)
def elicitable_corners(model: Model) -> Face:
    """The vertices of the budget slice that some reward elicits."""
    return tuple(corner for corner in model.cone.corners if _is_elicitable(model, (corner,)))


@lru_cache(maxsize=32)
def elicitable_faces(model: Model) -> tuple[Face, ...]:
    """The elicitable set. A face is elicitable exactly when a point inside it is, so the search descends from the
    smallest face that holds every elicitable corner, and stops at each face that passes.

    Args:
        model: The cone and the features.

    Returns:
        The maximal elicitable faces of the budget slice, largest first.

    Raises:
        InputError: After `MOST_FACES_VISITED` faces.
    """
    usable = frozenset(elicitable_corners(model))
    found: list[Face] = []
    pending = {model.cone.smallest_face(usable)} if usable else set()
    for _ in range(MOST_FACES_VISITED):
        if not pending:
            return tuple(found)
        face = max(pending, key=lambda face: (len(face), face[0]))
        pending.remove(face)
        if any(set(larger).issuperset(face) for larger in found):
            continue
        if usable.issuperset(face) and _is_elicitable(model, face):
            found.append(face)
            continue
        for wall in range(len(model.cone.walls_and_floors)):
            part = [corner for corner in face if corner.touching & (1 << wall) and corner in usable]
            if not part:
                continue
            smaller = model.cone.smallest_face(part)
            if len(smaller) < len(face):
                pending.add(smaller)
    raise InputError(
        f"The search for elicitable faces passed its limit of {MOST_FACES_VISITED:,}. Remove a constraint."
    )


def _is_elicitable(model: Model, face: Face) -> bool:
    inside: Vector = combine([1] * len(face), [corner.ray for corner in face])
    return Assessment(model, inside).elicitable
