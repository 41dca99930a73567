"""One step as markup: the words, the live picture, and the way to the other steps."""

from dataclasses import replace
from itertools import chain

from aggviz.canvas.page import canvas_html
from aggviz.canvas.tools.remote import BACK_KEYS, LEAVE_KEYS, NEXT_KEYS
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.assets import web_source
from aggviz.drawing.controls import button
from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.files import fault_in_step
from aggviz.lessons.lesson import Step
from aggviz.lessons.library import NAMES
from aggviz.lessons.pictures import BET, shown, view_of
from aggviz.lessons.player.attempt import Attempt, BrokenStep
from aggviz.lessons.player.course import TALK, Course
from aggviz.lessons.player.ledger import ledger
from aggviz.lessons.player.words import assignment, marked, question
from aggviz.team_size.simulation.picture import picture_html
from aggviz.team_size.simulation.team import SimulatedTeam

_CHARACTERS_PER_LINE = 130


def styles() -> Markup:
    return tag("style", Markup(web_source("aggviz.lessons.player", "learn.css")))


def step_html(course: Course, *, presenting: bool) -> Markup:
    attempt = course.attempt
    if isinstance(attempt, BrokenStep):
        parts, wide = _fault(attempt, course.index or 0), True
    else:
        parts, wide = _words_and_picture(attempt, presenting=presenting), not _has_words(attempt.step)
    navigation = _remote(course) if presenting else _navigation(course)
    classes = "lesson presenting" if presenting else "lesson"
    return tag("div", styles(), *parts, navigation, class_=classes, data_wide="" if wide else None)


def _fault(broken: BrokenStep, index: int) -> tuple[Markup, Markup]:
    title = broken.step.title
    message = tag(
        "section",
        tag("p", "This step cannot be shown. Mend it in the talk’s file, or remove it in the editor.", class_="ask"),
        tag("p", fault_in_step(broken.fault, index, title)),
        role="alert",
    )
    return tag("div", tag("h2", title, aria_live="polite"), message, class_="words"), tag("div", class_="picture")


def _words_and_picture(attempt: Attempt, *, presenting: bool) -> tuple[Markup, Markup]:
    step = attempt.step
    task = None if attempt.predicting else step.task
    words = tag(
        "div",
        tag("h2", step.title, aria_live="polite"),
        tag("p", "" if presenting and task else marked(step.text, attempt.start)),
        tag("p", step.note or "", class_="note"),
        question(attempt, step.predict) if step.predict else tag("div"),
        assignment(attempt, task) if task else tag("div"),
        class_="words",
    )
    parts = shown(step, predicting=False)
    if not attempt.predicting:
        lines = [tag("p", marked(line, attempt.picture)) for line in step.readout or ()]
    elif parts["handles"]:
        lines = [tag("p", "Predict first. Then the picture unlocks.", class_="small")]
    else:
        lines = []
    picture = tag(
        "div",
        _picture(attempt, presenting=presenting),
        tag("div", *lines, class_="readout"),
        tag("p", step.source or "", class_="small source"),
        class_="picture",
        # Room is kept for what the answer will reveal, so that the boards stay where they are.
        data_parts=" ".join(chain(*parts.values())),
        style=f"--lines:{_extra_lines(step)}",
        data_open="" if step.task and not attempt.passing else None,
    )
    return words, picture


def _has_words(step: Step) -> bool:
    """Whether it needs a column beside the picture. A title and a note alone stand above it."""
    return bool(step.text or step.predict or step.task)


def _extra_lines(step: Step) -> int:
    """About how many lines of text take their height from the picture."""
    count = len(step.readout or ())
    if step.source:
        count += 1
    if step.note and not _has_words(step):
        count += sum(1 + len(line) // _CHARACTERS_PER_LINE for line in step.note.splitlines())
    return count


def _picture(attempt: Attempt, *, presenting: bool) -> Markup:
    step, work = attempt.step, attempt.work
    parts = shown(step, predicting=attempt.predicting)
    if isinstance(work, SimulatedTeam):
        layers = parts["layers"]
        return picture_html(work, parts["handles"], verdict="verdict" in layers, curve="curve" in layers)
    view = replace(view_of(step, predicting=attempt.predicting).aimed_like(work.view), presenting=presenting)
    # A step with words of its own asks its own question.
    silent = _has_words(step) and not view.shows("verdict")
    bet = ledger(work.analysis) if BET in parts["panels"] else ""
    return canvas_html(work.stage(view), below=bet, notice=work.notice, heading=tag("div") if silent else "")


def _navigation(course: Course) -> Markup:
    name, here, steps = course.name or "", course.index or 0, course.lesson.steps

    def dot(index: int, title: str) -> Markup:
        done = course.finished(name, index)
        label = f"Step {index + 1}: {title}"
        return tag(
            "button",
            str(index + 1),
            type="button",
            data_action=f"go/{name}/{index}",
            title=title,
            aria_label=f"{label}, done" if done else label,
            aria_current="step" if index == here else None,
            class_="dot done" if done else "dot",
        )

    dots = [dot(index, step.title) for index, step in enumerate(steps)]
    if here + 1 < len(steps):
        action, text = f"go/{name}/{here + 1}", "Next ›"
    elif course.following:
        action, text = f"go/{course.following}/0", f"Lesson {NAMES.index(course.following) + 1} ›"
    elif name == TALK:
        action, text = f"go/{TALK}", "Finish"
    else:
        action, text = "go/", "Finish"
    onward = tag("button", text, type="button", data_action=action, class_="ready" if course.attempt.finished else None)
    back = tag("button", "‹ Back", type="button", data_action=f"go/{name}/{here - 1}", disabled=None if here else "")
    return tag("nav", back, tag("div", *dots, _restart(course.attempt), class_="dots"), onward, aria_label="Steps")


def _restart(attempt: Attempt | BrokenStep) -> Markup:
    """A task has its own button."""
    needed = isinstance(attempt, Attempt) and attempt.changed and not attempt.step.task
    return button("restart", "Start again") if needed else tag("span")


def _remote(course: Course) -> Markup:
    place = f"{course.lesson.title}: step {(course.index or 0) + 1} of {len(course.lesson.steps)}."
    keys = "Space shows the answer." if course.attempt.predicting else "The arrow keys turn the page."
    work = course.attempt.work if isinstance(course.attempt, Attempt) else None
    pin = ""
    if isinstance(work, Workspace):
        pin = button("before", "Forget “before”" if work.before else "Pin as “before”")
    return tag(
        "div",
        tag("span", f"{place} {keys}"),
        _restart(course.attempt),
        tag("button", "‹ Back", type="button", data_action="turn/-1", aria_keyshortcuts=BACK_KEYS),
        tag("button", "Next ›", type="button", data_action="turn/1", aria_keyshortcuts=NEXT_KEYS),
        pin,
        tag("button", "Leave", type="button", data_action="leave", aria_keyshortcuts=LEAVE_KEYS, title="Escape"),
        class_="remote",
    )
