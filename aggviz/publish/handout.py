"""The lessons in a published page. A reader's browser imports this only once it shows them."""

import json
import zlib
from base64 import urlsafe_b64decode
from collections.abc import Callable

from aggviz.canvas.browser_store import BrowserStore
from aggviz.canvas.tools.menus import tool
from aggviz.drawing.markup import Markup
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.player.course import Course
from aggviz.lessons.player.lesson_form import LessonForm, LessonHost
from aggviz.lessons.player.screen import LessonScreen
from aggviz.publish.publication import Publication
from aggviz.scene.scene import Scene


def lesson_screen(
    publication: Publication, store: BrowserStore, address: str | None, explore: Callable[[Scene | None], None]
) -> LessonScreen:
    """`explore` leaves for Explore, with a scene or as it was."""
    # Not as a link is unpacked, since several lessons together may pass the limit for one.
    written = json.loads(zlib.decompress(urlsafe_b64decode(publication.lessons + "==")))
    lessons = {name: Lesson.model_validate(lesson) for name, lesson in written["lessons"].items()}
    formulas = {formula: Markup(math) for formula, math in written["formulas"].items()}

    def explore_tool(form: LessonForm) -> Markup:
        return tool(form, "Explore", lambda: explore(None))

    opening = None if publication.is_gallery else next(iter(lessons))
    has_scenes = publication.is_gallery or publication.scenes
    host = LessonHost(formulas.get, address, explore, (explore_tool,) if has_scenes else ())
    return LessonScreen(Course(lessons, store, opening=opening, homework=publication.homework), host)
