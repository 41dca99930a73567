import json
import random
import re

import pytest

from aggviz import InputError
from aggviz.lessons.files import read_lesson, write_readably
from tests.lessons.reader import Reader, Writer
from tests.lessons.samples import FROZEN, sample

GONE = object()
FIRST, SECOND, THIRD = "step 1 “Two specialists”", "step 2 “A view”", "step 3 “A simulation”"


def changed(path, value):
    written = sample()
    *parents, last = [int(part) if part.isdigit() else part for part in path.split("/")]
    holder = written
    for part in parents:
        holder = holder[part]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(written)


@pytest.mark.parametrize(
    ("path", "value", "place", "cause"),
    [
        ("version", 3, "version", "newer format"),
        ("steps", [{}] * 51, "steps", "the limit is 50"),
        ("steps/1", 7, "step 2", "Write an object"),
        ("steps/1/title", GONE, "step 2, title", "missing"),
        ("steps/1/notes", "", f"{SECOND}, notes", "nearest known name is “note”"),
        ("steps/1/note", "x" * 1001, f"{SECOND}, note", "the limit is 1,000"),
        ("steps/1/note", "\ud800", f"{SECOND}, note", "half of a Unicode character"),
        ("steps/1/scene/title", "\ud800", f"{SECOND}, scene", "half of a Unicode character"),
        ("steps/0/task/solution/note", "\ud800", f"{FIRST}, task/solution", "half of a Unicode character"),
        ("steps/0/scene/dimensions", list("abcdefghi"), f"{FIRST}, scene/dimensions", "the limit"),
        ("steps/1/simulation", {}, SECOND, "not both"),
        ("steps/0/scene", GONE, FIRST, "A task needs a picture"),
        ("steps/1/id", "a b", f"{SECOND}, id", "An id has"),
        ("steps/1/scene/relation", [], f"{SECOND}, scene/relation", "nearest known name is “relations”"),
        ("steps/1/view/zoom", 100, f"{SECOND}, view/zoom", "8"),
        ("steps/1/view/camera", [1, 2, 3], f"{SECOND}, view/camera", "two numbers"),
        ("steps/1/view/camera", [], f"{SECOND}, view/camera", "two numbers"),
        ("steps/0/view/panels/0", "bet", f"{FIRST}, view/panels", "needs a scene with relations"),
        ("steps/0/view/layers/0", "Cone", f"{FIRST}, view/layers", "nearest known name is “cone”"),
        ("steps/0/text", "{{eficiency}}", f"{FIRST}, text", "nearest known name is “efficiency”"),
        ("steps/0/text", "{{residual}}", f"{FIRST}, text", "Unknown number “residual”"),
        ("steps/0/task/hint", "[[walls]]", f"{FIRST}, task/hint", "nearest known name is “wall”"),
        ("steps/0/predict/answer", 2, f"{FIRST}, predict/answer", "from 0 to 1"),
        ("steps/0/predict/choices", ["Yes"], f"{FIRST}, predict/choices", "two choices"),
        ("steps/0/task/checks", [], f"{FIRST}, task/checks", "empty"),
        ("steps/0/task/checks/0/condition", "expands", f"{FIRST}, task/checks/0", "name is “expanding”"),
        ("steps/0/task/checks/0/condition", "coherent", f"{FIRST}, task/checks/0", "“relations”"),
        ("steps/0/task/checks/1", {"number": "cost"}, f"{FIRST}, task/checks/1", "a “min” or a “max”"),
        ("steps/0/task/checks/1/number", "team", f"{FIRST}, task/checks/1", "whole output"),
        ("steps/2/simulation/team_size", 101, f"{THIRD}, simulation/team_size", "from 1 to 100"),
        ("steps/2/simulation/team_size", 2.5, f"{THIRD}, simulation/team_size", "whole number"),
        ("steps/2/simulation/size", 1, f"{THIRD}, simulation", "nearest known name"),
    ],
)
def test_a_fault_names_the_step_and_the_cause(path, value, place, cause):
    with pytest.raises(InputError) as caught:
        read_lesson(changed(path, value))
    assert caught.value.place == place
    assert cause in caught.value.cause


@pytest.mark.parametrize(
    ("path", "value", "place", "cause"),
    [
        ("steps/1/scene/relations/0", "negation(rain, wet)", f"{SECOND}, scene/relations/0", "wet"),
        ("steps/0/task/checks", [{"condition": "agents_feasible"}], f"{FIRST}, task/checks", "already passes"),
        ("steps/0/task/solution", {}, f"{FIRST}, task/solution", "fails “It is new”"),
        ("steps/0/task/solution", GONE, f"{FIRST}, task/solution", "no solution yet"),
        ("steps/0/predict/answer", GONE, f"{FIRST}, predict/answer", "no right answer"),
        ("steps/0/task/solution/agents/1/weights", [1], f"{FIRST}, task/solution/agents/1/weights", "2"),
    ],
)
@pytest.mark.parametrize("presenting", [False, True])
def test_a_fault_that_takes_an_analysis_stops_only_its_step(path, value, place, cause, presenting):
    index = int(path.split("/")[1])
    reader = Reader.of(json.loads(changed(path, value)), at=str(index + 1), present="1" if presenting else "")
    (message,) = re.findall(r'<section role="alert">.*?<p>(.*?)</p>', reader.html)
    assert message.startswith(f"{place}: ")
    assert cause in message.removeprefix(place)
    assert not reader.course.progress().is_finished(reader.course.step)
    reader.press("turn/on" if presenting else "next", str(index + 1))
    assert reader.course.place.position == index + 1
    assert "cannot be shown" not in reader.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b"[]", "one JSON object"),
        (b'{"version": 1, "title": "x", "steps": [],}', "Remove the comma"),
        ('{"version": 1, "title": "café", "steps": []}'.encode("cp1252"), "Save it as UTF-8"),
        (b" " * (2**20 + 1), "limit of 1 MB"),
        (b"[" * 500_000, "nested too deeply"),
        (json.dumps(sample()["steps"][0]["scene"]).encode(), "a scene, not a lesson"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_is_no_lesson_is_refused_and_nothing_is_lost(content, cause):
    writer = Writer()
    writer.open_file(FROZEN.read_bytes())
    writer.press("shelf")
    kept = dict(writer.storage)
    writer.open_file(content)
    assert cause in writer.text
    assert writer.storage == kept


def test_a_whole_number_may_have_a_point():
    assert read_lesson(changed("steps/0/predict/answer", 1.0)) == read_lesson(FROZEN.read_bytes())


def test_a_pasted_step_gets_an_id_of_its_own():
    steps = [{"id": "2", "title": "a"}, {"title": "b"}, {"id": "2", "title": "c"}, {"id": "3", "title": "d"}]
    lesson = read_lesson(json.dumps({"version": 2, "title": "t", "steps": steps}))
    assert [step.id for step in lesson.steps] == ["2", "4", "5", "3"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_reads_the_same_as_windows_editors_save_it(encoding):
    lesson = read_lesson(changed("title", "Équipes 团队"))
    assert read_lesson(write_readably(lesson).replace("\n", "\r\n").encode(encoding)) == lesson


def paths(value, prefix=""):
    if isinstance(value, dict):
        entries = value.items()
    elif isinstance(value, list):
        entries = enumerate(value)
    else:
        return []
    return [path for key, entry in entries for path in (f"{prefix}{key}", *paths(entry, f"{prefix}{key}/"))]


def damaged(rng):
    odd = [GONE, None, True, -1, 0, 1, 2.5, 1e308, 10**400, float("nan")]
    odd += ["", "x", "1/0", "\ud800", "{{", "{{}}", "[[|]]"]
    odd += ["{{team/9}}", "bet", [], {}, [[]], [None], [0, 0], {"\ud800": 1}, {"a/b": {}}, {"version": 1}, "y" * 5000]
    odd += [json.loads("[" * 300 + "]" * 300), *sample()["steps"], sample()["steps"][0]["task"]]
    content = bytearray(changed(rng.choice(paths(sample())), rng.choice(odd)).encode())
    if rng.random() < 0.25:
        at = rng.randrange(len(content))
        content[at : at + rng.randrange(4)] = rng.randbytes(rng.randrange(3))
    return bytes(content)


def test_any_damage_gives_our_own_error_or_a_lesson_that_works(seed=0, count=700):
    rng, opened = random.Random(seed), 0
    for _ in range(count):
        try:
            lesson = read_lesson(damaged(rng))
        except InputError as error:
            assert len(str(error).encode()) < 2000
            continue
        opened += 1
        assert read_lesson(write_readably(lesson).encode()) == lesson
        reader = Reader({"own": lesson}, opening="own")
        for index, step in enumerate(lesson.steps):
            reader.press(f"dot/{index}", str(index))
            for key in (f"{step.id}/choose/0", f"{step.id}/solution"):
                reader.send(kind="control", key=key, value="")
            assert reader.html.encode()
    assert count / 50 < opened < count / 2
