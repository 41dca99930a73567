import json
from pathlib import Path

from aggviz.lessons.placeholders import pieces

FROZEN = Path(__file__).parents[1] / "frozen" / "lesson-v1.json"
HOMEWORK = FROZEN.with_name("lesson-v2.json")
ANSWERS = FROZEN.with_name("answers-v1.json")


def sample():
    return json.loads(FROZEN.read_bytes())


def filled(text, picture):
    return "".join(piece.text for piece in pieces(text, picture))
