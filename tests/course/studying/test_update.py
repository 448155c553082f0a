"""`evallib update`, on today's folders and on those of the releases that recorded no origin."""

import json
import re
import shutil
import zipfile
from contextlib import suppress

import nbformat
import pytest
from typer.testing import CliRunner

from evallib import layout
from evallib.cli import app
from evallib.course.studying import update
from evallib.course.studying.material import lay_out
from evallib.course.studying.origin import Digests, origin_of
from evallib.course.studying.placeholders import placeholder
from evallib.errors import InputError
from evallib.files import files_below
from tests.course.grading.small_course import write_files
from tests.notebooks.sources import ROOT, UNITS

UNIT = UNITS[0]
LECTURE, OTHER_LECTURE = (f"lectures/{unit}.ipynb" for unit in UNITS[:2])
SOLUTION, EXERCISE = (f"{part}/{UNIT}/{UNIT}.ipynb" for part in ("solutions", "exercises"))


def evallib(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def edit(path, cell, words):
    notebook = nbformat.read(path, 4)
    notebook.cells[cell].source += words
    nbformat.write(notebook, path)


def made_earlier(folder, name, *cells):
    """As if evallib had laid the file out with a slip in these cells."""
    for cell in cells:
        edit(folder / name, cell, "\n# a slip")
    origin = origin_of(folder)
    origin.files[name] = Digests.of(name, (folder / name).read_bytes())
    origin.save(folder)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_below(folder)}


def answers(content):
    cells = json.loads(content)["cells"]
    return [cell["source"] for cell in cells if cell["metadata"].get("nbgrader", {}).get("solution")]


@pytest.fixture
def student(tmp_path, monkeypatch):
    lay_out(tmp_path, instructor=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_corrections_arrive_and_the_users_changes_stay(student):
    made_earlier(student, LECTURE, 0, 2)
    made_earlier(student, OTHER_LECTURE, 0)
    made_earlier(student, "primer.ipynb", 0)
    edit(student / LECTURE, 2, " My note.")
    (student / "primer.ipynb").unlink()
    before = contents(student)
    assert update.is_behind(student)

    shown = evallib("update", "--dry-run")
    with pytest.raises(InputError, match="add --yes"):
        evallib("update")
    assert contents(student) == before and update.is_behind(student)
    assert shown.splitlines()[:2] == [f"merge   {LECTURE}", f"replace {OTHER_LECTURE}"]
    assert shown.count("you changed it") == 1

    assert evallib("update", "--yes").startswith(shown)
    cells = nbformat.read(student / LECTURE, 4).cells
    assert "a slip" not in cells[0].source and cells[2].source.endswith("a slip My note.")
    assert (student / OTHER_LECTURE).read_bytes() == (ROOT / OTHER_LECTURE).read_bytes()
    assert not (student / "primer.ipynb").exists() and not update.is_behind(student)
    (kept,) = map(contents, (student / "replaced").glob("2*"))
    assert (kept[f"old/{LECTURE}"], kept[f"new/{LECTURE}"]) == (
        before[LECTURE],
        (ROOT / LECTURE).read_bytes(),
    )
    assert b"\n-# a slip My note.\n" in kept["changes.txt"]
    assert evallib("update") == "The folder is up to date.\n"


def test_other_commands_say_that_the_folder_is_behind(tmp_path, monkeypatch):
    lay_out(tmp_path, instructor=True)
    monkeypatch.chdir(tmp_path / "lectures")
    assert "behind" not in evallib("due", 1)
    made_earlier(tmp_path, LECTURE, 0)
    assert evallib("due", 1).count("Run `evallib update`") == 1
    assert not update.is_behind(ROOT)


def test_a_damaged_or_namesake_file_stays_and_a_placeholder_keeps_its_notes(student):
    made_earlier(student, LECTURE, 0)
    origin = origin_of(student)
    del origin.files["docs/guide.md"], origin.files[EXERCISE]
    origin.files["docs/gone.md"] = Digests.of("docs/gone.md", b"Outdated")
    origin.save(student)
    own = {LECTURE: "<<<<<<< HEAD", "docs/guide.md": "My own guide"}
    write_files(student, own | {EXERCISE: placeholder(), "docs/gone.md": "Outdated"})
    edit(student / EXERCISE, 0, " Ask on Monday.")
    shown = evallib("update", "--yes")
    assert {name: (student / name).read_text() for name in own} == own and shown.count("the whole file") == 2
    assert answers((student / EXERCISE).read_bytes()) == answers((ROOT / EXERCISE).read_bytes())
    assert b"Ask on Monday" in (student / EXERCISE).read_bytes() and not (student / "docs/gone.md").exists()


@pytest.mark.parametrize(
    ("recorded", "said"),
    [({"version": "99.0"}, "Upgrade evallib"), ({"is_handout": True}, "newest hand-out")],
)
def test_a_folder_is_not_taken_back_or_into_another_edition(student, recorded, said):
    made_earlier(student, LECTURE, 0)
    path = student / layout.ORIGIN
    path.write_text(json.dumps(json.loads(path.read_bytes()) | recorded))
    with pytest.raises(InputError, match=said):
        evallib("update", "--yes")
    assert not update.is_behind(student)


def test_an_instructor_keeps_their_course_and_gets_new_exercises(tmp_path):
    evallib("init", tmp_path, "--instructor", "--units", "2,1")
    outline = (tmp_path / "course.toml").read_text().replace("Evaluating machine-learning models", "Ours")
    write_files(tmp_path, {"course.toml": outline})
    for name in (SOLUTION, EXERCISE):
        made_earlier(tmp_path, name, 0)
    shipped_start = nbformat.read(ROOT / "start.ipynb", 4)
    shipped_start.cells[0].source += "\n# a slip"
    origin = origin_of(tmp_path)
    origin.files["start.ipynb"] = Digests.of("start.ipynb", nbformat.writes(shipped_start).encode())
    del origin.files[new := f"solutions/{UNITS[-1]}/{UNITS[-1]}.ipynb"]
    origin.save(tmp_path)
    edit(tmp_path / "start.ipynb", 0, "\n# a slip")
    shutil.rmtree((tmp_path / new).parent)
    (tmp_path / EXERCISE).unlink()

    shown = evallib("update", tmp_path, "--yes")
    assert f"new to your course: {UNITS[-1]}. List them" in shown and "Yours stay" not in shown
    assert (tmp_path / "course.toml").read_text() == outline
    start = (tmp_path / "start.ipynb").read_text()
    assert "# Ours" in start and UNITS[2] not in start
    assert "a slip" not in start + (tmp_path / EXERCISE).read_text()


def stored(version, folder, *parts):
    with zipfile.ZipFile(ROOT / f"tests/promises/version_{version}/stored.zip") as archive:
        archive.extractall(folder, [name for name in archive.namelist() if name.startswith(parts or "")])
    (folder / "lectures").mkdir()
    return folder


@pytest.mark.parametrize("version", [1, 2])
def test_worked_exercises_of_an_early_release_get_todays_text_and_keep_their_answers(version, tmp_path):
    worked = contents(stored(version, tmp_path, "exercises/", "start"))
    assert update.is_behind(tmp_path)
    shown = evallib("update", tmp_path, "--yes")
    assert shown.count(", the cell ") == shown.count("it holds your answer") and "whole file" not in shown
    for name in (name for name in worked if name.startswith("exercises/")):
        mine, ours = (nbformat.read(folder / name, 4).cells for folder in (tmp_path, ROOT))
        assert answers((tmp_path / name).read_bytes()) == answers(worked[name])
        assert all(a == b or a.metadata.nbgrader.solution for a, b in zip(mine, ours, strict=True))
    # Its lectures were deleted. The first release had only ten.
    assert not (tmp_path / LECTURE).exists()
    assert (tmp_path / f"lectures/{UNITS[11]}.ipynb").exists() == (version == 1)


def test_a_graded_class_of_an_early_release_hears_what_will_be_graded_again(tmp_path):
    stored(2, tmp_path)
    worked = (tmp_path / EXERCISE).read_bytes()
    shown = evallib("update", tmp_path, "--yes")
    assert f"graded again when you run `evallib grade`: {UNIT}, {UNITS[1]}, {UNITS[10]}." in shown
    assert re.search(f"built again, unless they hold your work: .*{UNIT}", shown)
    assert (tmp_path / SOLUTION).read_bytes() == (ROOT / SOLUTION).read_bytes()
    assert b"late_percent_per_day = 10\n" in (tmp_path / "nbgrader_config.py").read_bytes()
    assert (tmp_path / EXERCISE).read_bytes() == worked


@pytest.mark.parametrize("writes", [0, 3, 12, 25])
def test_an_update_that_is_cut_short_ends_as_one_that_was_not(writes, tmp_path, monkeypatch):
    whole, cut = (stored(1, tmp_path / name, "exercises/", "start") for name in ("whole", "cut"))
    update.carry_out(update.plan_update(whole))
    left, write = iter(range(writes)), update.write_atomically
    with monkeypatch.context() as patch, suppress(StopIteration):
        patch.setattr(update, "write_atomically", lambda *file: (next(left), write(*file)))
        update.carry_out(update.plan_update(cut))
        pytest.fail("It was not cut short")
    update.carry_out(update.plan_update(cut))
    for folder in (whole, cut):
        shutil.rmtree(folder / "replaced")
    assert contents(cut) == contents(whole)
