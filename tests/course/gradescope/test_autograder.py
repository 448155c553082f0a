"""The zip, and what a student sees of the results. tests/gradescope/ installs and runs the zip."""

import json
import tempfile
import zipfile
from pathlib import Path

import pytest

from evallib.course.execution import protection
from evallib.course.execution.channel import Channel
from evallib.course.execution.sandbox.base import Sandbox
from evallib.course.gradebook import register
from evallib.course.gradescope.results import stages
from evallib.course.grading.demo import copy_course
from evallib.course.solution import load
from evallib.errors import InputError
from tests.course.gradescope.results_file import scores, shown_at_once
from tests.course.grading.small_course import (
    BODIES,
    NOTEBOOK,
    POINTS,
    ROOT,
    UNIT,
    Work,
    with_gradebook,
    write_files,
)
from tests.course.grading.test_deals import NAME, work


def results_of(course, unit, files):
    register(course, load(course, unit))
    folder = Path(tempfile.mkdtemp(dir=course.root.parent))
    write_files(folder, files)
    return list(stages(course, load(course, unit), folder))


def test_the_zip_has_the_class_and_nobodys_work(course, evallib):
    write_files(course.grading, {f"submitted/jo/{UNIT}/a.ipynb": "theirs", "stock/own.cases.json": "{}"})
    said = evallib("gradescope", 4, "grader.zip", "--install", "pytest")
    assert "Autograder points: 15\n" in said and "To mark by hand: written_why (3)" in said
    first = (course.root / "grader.zip").read_bytes()
    with zipfile.ZipFile(course.root / "grader.zip") as archive:
        assert [name for name in archive.namelist() if "grading/" in name] == [
            "course/grading/seed.txt",
            "course/grading/stock/own.cases.json",
        ]
        assert archive.read("course/grading/seed.txt").decode() == course.seed()
        assert f"pytest=={pytest.__version__}" in archive.read("requirements.txt").decode().split()
        for script in ("setup.sh", "run_autograder"):
            assert (
                archive.read(script).startswith(b"#!") and archive.getinfo(script).external_attr >> 16 & 0o100
            )
    write_files(course.root, {".grader.zip.123": "the key, in the draft of a run that was killed"})
    evallib("gradescope", 4, "grader.zip", "--install", "pytest")
    assert (course.root / "grader.zip").read_bytes() == first
    assert not list(course.root.glob(".grader.zip.*"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export.zip"], "is not an autograder"),
        (["grader.tar"], "must end in .zip"),
        (["grader.zip", "--install=not-a-package"], "is not installed here"),
    ],
)
def test_a_bad_call_writes_nothing(course, evallib, arguments, cause):
    write_files(course.root, {"export.zip": "theirs"})
    with pytest.raises(InputError, match=cause):
        evallib("gradescope", 4, *arguments)
    assert [path.read_bytes() for path in course.root.glob("*.[zt][ia][pr]")] == [b"theirs"]


def test_a_student_sees_each_hint_at_once_and_nothing_of_a_hidden_test(course):
    tells = "def spread(values):\n    assert values == heights, values\n    return 30"
    theirs = Work.solved(course).answer("precision", BODIES["recall"]).set("spread", tells)
    cut_short, final = results_of(course, UNIT, {"my work (1).ipynb": theirs})
    shown = shown_at_once(final)
    assert [test["status"] for test in shown.values()] == ["passed", "passed", "failed", "passed", "passed"]
    assert "recall" in shown["Check of precision"]["output"] and "7777" not in json.dumps(final)
    assert scores(final) == POINTS | {"precision": 0, "spread": 0}
    assert shown_at_once(cut_short) == shown and not scores(cut_short)


def test_right_and_wrong_withheld_verdicts_look_the_same_to_the_student_and_their_code(tmp_path, monkeypatch):
    course = copy_course(ROOT, NAME, tmp_path / "course")
    course.grading.mkdir(exist_ok=True)
    ask, told = Channel.ask, []
    monkeypatch.setattr(Channel, "ask", lambda *call: told[-1].append(call[1]) or ask(*call))
    finals = []
    for solved_for in ("jo", "jo", "al"):
        told.append([])
        files = {"a.ipynb": work(course, "jo", solved_for)}
        finals.append(results_of(with_gradebook(course) if not finals else course, NAME, files)[-1])
    # The first also ran the solution.
    _, right, wrong = finals
    assert right["score"] > wrong["score"] and shown_at_once(right) == shown_at_once(wrong)
    assert "status" not in shown_at_once(right)["Check of verdict_1 (its form only)"]
    to_right, to_wrong = ([m for m in messages if m.get("role", "test") == "test"] for messages in told[1:])
    assert to_right == to_wrong


def test_unreadable_work_is_told_what_to_upload_and_has_no_points(course):
    (results,) = results_of(course, UNIT, {"work.pdf": "%PDF-1.7"})
    advice = shown_at_once(results)["Not graded"]["output"]
    assert "work.pdf is a PDF" in advice and NOTEBOOK in advice
    assert not scores(results) and "has no score" in results["tests"][-1]["output"]


def test_a_sandbox_that_leaves_a_private_file_open_is_refused(course):
    write_files(course.root, {"results.json": "{}"})
    with pytest.raises(InputError, match="could .* open results.json"):
        protection.insist_on(Sandbox(course.root), [course.root / "results.json"])
