"""A publication, made of scenes and lessons."""

import json
from collections.abc import Sequence
from itertools import count

from aggviz.lessons.homework.student_copy import homework_name, student_copy
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.library import COVERS, library
from aggviz.lessons.placeholders import formulas_in
from aggviz.lessons.player.course import ALL
from aggviz.lessons.typesetting import typeset
from aggviz.publish.publication import Publication
from aggviz.scene.files import file_stem
from aggviz.scene.links import pack_text
from aggviz.scene.scene import Scene, compact_json


def publication_of(contents: Sequence[Scene | Lesson], *, homework: bool = False) -> Publication:
    """With no contents, it has the gallery and the lessons that ship."""
    scenes = tuple(part for part in contents if isinstance(part, Scene))
    own = [part for part in contents if isinstance(part, Lesson)]
    if homework:
        lessons = {f"homework-{homework_name(lesson)}": student_copy(lesson) for lesson in own}
    else:
        lessons = _named(own) if contents else library()
    starts_in_lesson = bool(contents) and isinstance(contents[0], Lesson)
    return Publication(scenes, lessons=_packed(lessons), starts_in_lesson=starts_in_lesson, homework=homework)


def _named(lessons: Sequence[Lesson]) -> dict[str, Lesson]:
    """By title, so that links and progress outlast a new edition."""
    named: dict[str, Lesson] = {}
    for lesson in lessons:
        stem = file_stem(lesson.title)
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        named[next(name for name in names if name not in (*named, *COVERS, ALL))] = lesson
    return named


def _packed(lessons: dict[str, Lesson]) -> str:
    """The formulas are set here, which spares the page the typesetter."""
    if not lessons:
        return ""
    formulas = (formula for lesson in lessons.values() for step in lesson.steps for formula in formulas_in(step))
    written = {
        "lessons": {name: json.loads(compact_json(lesson)) for name, lesson in lessons.items()},
        "formulas": {formula: math for formula in formulas if (math := typeset(formula))},
    }
    return pack_text(json.dumps(written, ensure_ascii=False, separators=(",", ":")))
