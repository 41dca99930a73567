"""A step of the walk, in the verdict's place."""

from collections.abc import Sequence
from functools import partial

from aggviz.canvas.form import Form, labelled
from aggviz.canvas.tools.remote import BACK_KEYS, LEAVE_KEYS, NEXT_KEYS
from aggviz.canvas.walk import WalkStep
from aggviz.drawing.markup import Markup, tag


def walk_bar(form: Form, steps: Sequence[WalkStep], here: int) -> Markup:
    step, is_last = steps[here], here + 1 == len(steps)

    def go(index: int | None) -> None:
        form.workspace.walk = index

    # Outside a presentation, the other keys scroll the page.
    back_keys, next_keys = (BACK_KEYS, NEXT_KEYS) if form.view.presenting else ("ArrowLeft", "ArrowRight")
    back, onward = partial(go, max(here - 1, 0)), partial(go, None if is_last else here + 1)
    buttons = (
        form.button("walk/back", "‹ Back", back, aria_keyshortcuts=back_keys, aria_disabled=None if here else "true"),
        form.button("walk/next", "Done" if is_last else "Next ›", onward, aria_keyshortcuts=next_keys, class_="main"),
        form.button("walk/end", "×", partial(go, None), aria_keyshortcuts=LEAVE_KEYS, **labelled("End the walk")),
    )
    place = tag("p", tag("span", f"{here + 1} of {len(steps)}"), " ", tag("b", step.title))
    return tag(
        "section",
        tag("div", place, *buttons, class_="line"),
        tag("p", step.sentence, class_="sentence", role="status"),
        class_="verdict walk",
        data_lights=" ".join(step.objects),
        data_best_board=step.board,
    )
