"""Lessons and homework in a published page, with the network refused."""

import csv
import json
import subprocess
import sys

from playwright.sync_api import expect

from aggviz.lessons.files import read_lesson
from aggviz.lessons.library import library
from tests.browser.harness import PHONE, SCREEN, publish
from tests.browser.learn import Learn
from tests.lessons.samples import FROZEN, HOMEWORK


def test_all_eight_lessons_are_finished_with_the_pointer(page, published):
    page.context.set_offline(True)
    learn = Learn(page, published.address)
    learn.press("Lessons")
    learn.press("1. Outputs")
    for lesson in library().values():
        for step in learn.finish(lesson):
            box = page.locator(".lesson").bounding_box()
            assert box["y"] + box["height"] <= SCREEN["height"], step.title
        learn.press("All lessons" if lesson is library()["shared-error"] else "Next: ")
    learn.reload()
    expect(page.locator(".progress")).to_have_text(["✓ Done"] * 8)
    page.go_back()
    learn.expect_step("Your result")


def test_two_lessons_are_finished_by_touch_on_a_phone(phone, published):
    phone.context.set_offline(True)
    learn = Learn(phone, f"{published.address}?lesson=support", touch=True)
    for name in ("support", "shared-error"):
        for step in learn.finish(library()[name]):
            assert phone.locator(".picture svg[data-board]:visible").first.bounding_box()["width"] > PHONE["width"] - 30
            expect(learn.task.locator(".ask"), step.title).to_be_in_viewport(ratio=1)
            assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        learn.press("All lessons")
        learn.press("8. When thirty")


def test_a_page_of_files_opens_on_its_first_and_sets_its_formulas(page, tmp_path):
    scene = tmp_path / "scene.json"
    scene.write_text(json.dumps(json.loads(FROZEN.read_bytes())["steps"][0]["scene"]))
    page.context.set_offline(True)
    learn = Learn(page, publish(tmp_path / "page.html", HOMEWORK, scene, FROZEN))
    expect(page.locator(".text mfrac")).to_be_visible()
    expect(page.locator(".text")).to_contain_text("It costs $5 or $10.")
    learn.press("Lessons")
    learn.press("Every field of version 1")
    learn.press("Explore")
    expect(page.locator(".list")).to_be_visible()
    page.go_back()
    learn.expect_step("Two specialists")


def test_homework_is_written_published_done_by_two_students_and_marked(page, server, tmp_path):
    writer = Learn(page, f"{server.url}/learn")
    writer.press("Write a lesson")
    writer.fill("Title of the lesson", "Week 3")
    writer.fill("Title of step 1", "Spoil the team")
    writer.fill("Text", r"The team gives $\frac{x_1 + x_2}{2}$.")
    page.get_by_label("Picture").select_option(label="Two specialists")
    writer.press("+ Question")
    writer.fill("The question", "Is this team new?")
    writer.fill("Why", "No prompt gets this mix.")
    writer.press("Choice 1 is right")
    writer.press("+ Task")
    expect(page.locator(".stage")).to_contain_text("nothing to drag")
    writer.fill("What to do", "Make the agents agree.")
    page.get_by_label("Condition 1").select_option(label="all agents give the same output")
    writer.click(page.get_by_label("Reward arrows"))
    x, y = writer.place_of("features", "rewards/0")
    writer.drag((x, y), (x - 45, y - 90))
    expect(page.locator(".stage")).to_contain_text("✓ Ready")
    writer.press("Share")
    lesson_file = writer.save("Lesson file", tmp_path)
    writer.press("Share")
    homework = writer.save("Homework page", tmp_path)
    (step,) = read_lesson(lesson_file.read_bytes()).steps

    page.context.set_offline(True)
    student, files = Learn(page, homework.as_uri()), []
    for name, choice, solves in (("Student A", "Yes", True), ("=Student B", "No", False)):
        expect(page.locator(".text mfrac")).to_be_visible()
        student.press(choice)
        student.press("Go on to the task")
        if solves:
            student.solve(step)
        student.reload()
        expect(page.locator(".chosen")).to_have_text(choice)
        expect(page.locator(".task.passing")).to_have_count(int(solves))
        student.press("Finish")
        student.fill("Your name", name)
        files.append(student.save("Hand in", tmp_path))
        student.press("Reset")
        student.press("Start this lesson again")

    command = [sys.executable, "-m", "aggviz", "mark", lesson_file, *files, "-o", tmp_path / "marks.csv"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "1. Spoil the team: 1 of 2 answered rightly, and 1 of 2 solved the task" in printed
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["Name"]: row["1. Spoil the team"] for row in rows} == {"Student A": "2", "'=Student B": "0"}
