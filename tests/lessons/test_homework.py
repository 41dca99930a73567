"""A student's copy, handing in, and `aggviz mark`."""

import csv
import json
import random

import pytest
from click.testing import CliRunner

from aggviz import InputError
from aggviz.cli import main
from aggviz.lessons.dragging import forbidden_change
from aggviz.lessons.files import read_lesson
from aggviz.lessons.homework.answers import read_hand_in
from aggviz.lessons.homework.marking import mark_file
from aggviz.lessons.homework.student_copy import student_copy
from aggviz.lessons.library import library
from aggviz.lessons.pictures import analysed, with_changes
from aggviz.publish.contents import publication_of
from aggviz.publish.modules import own_files
from aggviz.scene.links import unpack_text
from tests.lessons.reader import Reader
from tests.lessons.samples import ANSWERS, HOMEWORK

LESSON = read_lesson(HOMEWORK.read_bytes())


def student(lesson=LESSON):
    return Reader({"own": student_copy(lesson)}, opening="own", homework=True)


def handed_in(reader, name):
    last = len(reader.course.lesson.steps)
    reader.press("next", str(last))
    reader.type("student", name)
    reader.press("hand-in")
    return reader.download


def answers(**fields):
    return json.loads(ANSWERS.read_bytes()) | fields


def mark(tmp_path, lesson=HOMEWORK, **files):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    sheet = tmp_path / "marks.csv"
    result = CliRunner().invoke(
        main, ["mark", str(lesson), *(str(tmp_path / name) for name in files), "-o", str(sheet)]
    )
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines())) if sheet.exists() else None
    return result, rows


def test_the_students_page_holds_no_answer():
    source = unpack_text(publication_of([LESSON], homework=True).lessons).decode()
    assert "Make it new." in source
    for secret in ("SECRET", "7654", '"answer"', '"solution"', '"team_size":9'):
        assert secret not in source
    shipped, why = b"".join(own_files().values()), library()["support"].steps[0].predict.why
    assert why.encode() not in shipped


def test_a_choice_can_be_changed_until_the_task_and_gets_no_reply():
    reader = student()
    reader.press("dot/2", "2")
    reader.press("pair/choose/0")
    reader.press("pair/choose/1")
    assert 'class="verdict' not in reader.html
    reader.press("pair/onward")
    reader.press("pair/choose/0")
    reader.turn_up(1)
    assert "✓ Done." in reader.text
    assert not any(word in reader.text for word in ("Right.", "Not quite", "Show a solution", "Present", "Explore"))
    reader.reload()
    marks = mark_file(LESSON, "", read_hand_in(handed_in(reader, "A"))).marks
    assert {name: mark.points for name, mark in marks.items()} == {"which": 0, "pair": 2, "crowd": 0}


def test_what_counts_is_the_picture_as_it_is_left():
    reader = student()
    reader.press("dot/3", "3")
    reader.slide("team_size", 4)
    assert "✓ Done." in reader.text
    reader.slide("team_size", 3)
    reader.slide("noise", 0)
    assert mark_file(LESSON, "", read_hand_in(handed_in(reader, "A"))).marks["crowd"] == (None, False, "")
    assert "solved 0 of 2 tasks" in reader.text


def test_handing_in_needs_a_name():
    reader = student()
    reader.press("next", "4")
    reader.type("student", "  ")
    reader.press("hand-in")
    assert "Type your name first." in reader.text
    assert "data-download" not in reader.html


@pytest.mark.parametrize(
    ("step", "changes", "field"),
    [
        ("support-1", {"features": [[1, 0, 0.9], [0, 1, 0.9]]}, "features"),
        ("support-1", {"agents": [{"output": [24, 0, 0]}, {"output": [0, 24, 0]}]}, "agents"),
        ("support-1", {"agents": [{"weights": [1, 0], "budget": 24}, {"weights": [0, 1], "budget": 5}]}, "agents"),
        ("support-1", {"agents": [{"weights": [1, 0], "budget": 24}]}, "agents"),
        ("support-1", {"aggregation": {"rule": "intersection"}}, "aggregation"),
        ("support-1", {"agents": [{"weights": [3, 1], "budget": 24}, {"weights": [0, 1], "budget": 24}]}, ""),
        ("power-1", {"agents": [{"output": [24, 0, 0]}, {"output": [0, 50, 50]}]}, "agents"),
        ("power-1", {"agents": [{"output": [24, 0, 0]}, {"output": [0, 4, 20]}]}, ""),
        ("power-1", {"constraints": ["markets <= auctions"]}, "constraints"),
        ("power-5", {"agents": [{"output": [1, 1]}, {"output": [50, 40]}]}, ""),
        ("cones-2", {"parameters": {"budget": {"value": 20, "min": 1, "max": 30}}}, "parameters"),
        ("cones-1", {"goal": [1, 1]}, "goal"),
        ("coherence-2", {"relations": ["implies(rain, dry)"]}, "relations"),
        ("coherence-2", {"aggregation": {"rule": "addition"}}, "aggregation"),
        ("binding-1", {"constraints": None}, ""),
        ("shared-error-2", {"bias": 1, "shared": 2, "side": -1}, ""),
        ("shared-error-2", {"noise": 0}, "noise"),
    ],
)
def test_a_change_that_no_allowed_drag_gives_is_found(step, changes, field):
    name, _, number = step.rpartition("-")
    step = library()[name].steps[int(number) - 1]
    assert forbidden_change(step, analysed(with_changes(step, changes))) == field


def test_a_class_is_marked_past_its_bad_files(tmp_path):
    cheat = answers(name="=HYPERLINK(1)")
    cheat["answers"]["pair"]["picture"]["features"] = [[1, 0, 0.9], [0, 1, 0.9]]
    cheat["answers"]["crowd"]["picture"]["team_size"] = "many"
    result, rows = mark(
        tmp_path,
        good=ANSWERS.read_text().replace("\n", "\r\n").encode("utf-16"),
        earlier=answers(name=" student  a", saved="2026-03-01T10:00:00+02:00", answers={}),
        cheat=cheat,
        cut=ANSWERS.read_bytes()[:200],
        foreign=answers(lesson="Week 2", homework="0"),
        lesson=HOMEWORK,
        itself=HOMEWORK.read_bytes(),
    )
    assert result.exit_code == 2
    assert [list(row.values())[:6] for row in rows] == [
        ["'=HYPERLINK(1)", "0", "1", "0", "1", "4"],
        ["Student A", "0", "2", "1", "3", "4"],
    ]
    assert "Step 3: “features” changed" in rows[0]["Notes"]
    causes = [
        "cut: line",
        "foreign: These answers are for “Week 2”",
        "itself: This is a lesson",
        "cheat: Step 3: “features” changed",
        "cheat: Step 4: the scene is damaged",
        "earlier: A duplicate",
    ]
    assert [cause in line for cause, line in zip(causes, result.stderr.splitlines(), strict=True)] == [True] * 6
    assert result.stdout.splitlines()[2:] == [
        "  2. Which?: 0 of 2 answered rightly",
        "  4. A crowd: 1 of 2 solved the task",
        "  3. Two specialists: 2 of 2 answered rightly, and 1 of 2 solved the task",
    ]


def test_a_folder_is_marked_twice_and_a_page_in_it_is_reported(tmp_path):
    (tmp_path / "one student").mkdir()
    (tmp_path / "one student" / "work.txt").write_bytes(ANSWERS.read_bytes())
    (tmp_path / "page.html").write_text("<!doctype html>" + " " * 2**21)
    for _ in range(2):
        result = CliRunner().invoke(main, ["mark", str(HOMEWORK), str(tmp_path), "-o", str(tmp_path / "marks.csv")])
        assert "1 student, from 2 files" in result.stdout
        assert "page.html: This is a web page" in result.stderr


def test_the_lecturer_may_mend_an_answer_but_not_a_scene(tmp_path):
    mended = tmp_path / "mended.json"
    mended.write_text(HOMEWORK.read_text().replace("0.6]", "0.7]"))
    result, rows = mark(tmp_path, mended, a=answers())
    assert (result.exit_code, rows) == (2, None)
    assert "have changed since it was published" in result.stderr
    mended.write_text(HOMEWORK.read_text().replace('"answer": 1, "why"', '"answer": 0, "why"'))
    result, rows = mark(tmp_path, mended, a=answers())
    assert (result.exit_code, rows[0]["Total"]) == (0, "4")


def test_any_damage_to_answers_gives_our_own_error_or_marks():
    rng, content, marked = random.Random(0), ANSWERS.read_text(), 0
    odd = ["null", "[]", "{}", "-1", "1e999", '"x"', "true", '"\\ud800"', "[1]", '"0001-01-01T00:00:00+09:00"']
    starts = [index + 2 for index in range(len(content)) if content.startswith(": ", index)]
    for _ in range(300):
        start = rng.choice(starts)
        end = json.JSONDecoder().raw_decode(content, start)[1]
        try:
            mark_file(LESSON, "", read_hand_in(f"{content[:start]}{rng.choice(odd)}{content[end:]}".encode()))
            marked += 1
        except InputError as error:
            assert str(error).encode()
    assert 50 < marked < 280
