"""The words beside a step's picture: its text, its question and its task."""

from aggviz.drawing.controls import button
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.lessons.glossary import glossary
from aggviz.lessons.lesson import Prediction, Task
from aggviz.lessons.pictures import Picture
from aggviz.lessons.placeholders import pieces
from aggviz.lessons.player.attempt import Attempt
from aggviz.lessons.tasks import meets


def marked(text: str | None, picture: Picture) -> Markup:
    return joined(_term(piece.text, piece.word) if piece.word else piece.text for piece in pieces(text or "", picture))


def question(attempt: Attempt, prediction: Prediction) -> Markup:
    """The choices stay in place once answered, so that the keyboard's focus does too."""
    start, answered = attempt.start, not attempt.predicting

    def choice(index: int, text: str) -> Markup:
        if index == prediction.answer:
            state = "right"
        elif index == attempt.choice:
            state = "wrong"
        else:
            state = "spent"
        return tag(
            "button",
            "".join(piece.text for piece in pieces(text, start)),
            type="button",
            data_action=f"choose/{index}",
            class_=state if answered else None,
            aria_disabled="true" if answered else None,
        )

    if attempt.choice is None:
        outcome = ""
    elif attempt.choice == prediction.answer:
        outcome = "Right. "
    else:
        outcome = "Not quite. "
    return tag(
        "section",
        tag("p", tag("b", "Predict", class_="kicker"), marked(prediction.question, start), class_="ask"),
        tag("div", *(choice(index, text) for index, text in enumerate(prediction.choices)), class_="choices"),
        tag("div", tag("p", tag("b", outcome), marked(prediction.why, start)) if answered else "", role="status"),
        class_="predict answered" if answered else "predict",
    )


def assignment(attempt: Attempt, task: Task) -> Markup:
    start, now, passing = attempt.start, attempt.picture, attempt.passing
    labelled = [(check.label, meets(check, now)) for check in task.checks if check.label]
    checks = [tag("li", "✓ " if met else "○ ", label, class_="met" if met else None) for label, met in labelled]
    if passing:
        reply = tag("p", tag("b", "✓ Done. "), marked(task.done, now))
    elif attempt.hinted:
        reply = tag("p", tag("b", "Hint. "), marked(task.hint, start))
    else:
        reply = Markup("")
    return tag(
        "section",
        tag("p", tag("b", "Your turn", class_="kicker"), marked(task.ask, start), class_="ask"),
        tag("ul", *checks),
        tag("div", reply, role="status"),
        tag(
            "div",
            tag("button", "Hint", type="button", data_action="hint", aria_expanded=str(attempt.hinted).lower()),
            button("solution", "Show a solution"),
            button("restart", "Start again"),
            class_="helps",
        ),
        class_="task passing" if passing else "task",
    )


def _term(wording: str, word: str) -> Markup:
    entry = glossary()[word]
    tip = tag("span", entry.meaning, " ", tag("i", f"In the papers: {entry.term}."), class_="tip", aria_hidden="true")
    return tag("dfn", wording, tip, tabindex=0, aria_description=f"{entry.meaning} In the papers: {entry.term}.")
