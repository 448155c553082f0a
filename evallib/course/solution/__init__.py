"""Read a unit's solution notebook, and render its exercise with nbgrader's preprocessors."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import CheckCellMetadata, ClearHiddenTests, NbGraderPreprocessor, SaveCells

from evallib.catalog import built_in_units
from evallib.course.folder import QUIET, Course
from evallib.course.notebook.assignment import Assignment, slots_of, stamp_of
from evallib.course.solution.answer_key import answer_key, notebook_in
from evallib.course.solution.dropped_questions import droppable, without
from evallib.errors import InputError, did_you_mean
from evallib.files import files_below
from evallib.layout import EXERCISES
from evallib.outline import mistake_in

# With the notebook's own name, these are exports of it, also if no text can be found in them.
_EXPORTS = (".py", ".md", ".html", ".pdf")


@dataclass(frozen=True, eq=False)
class Solution(Assignment):
    """An assignment in the instructor's course, where copies of the answers may lie among its files."""

    course: Course = field(kw_only=True)

    def support_files(self) -> dict[str, bytes]:
        """Students get these, and their code runs beside them in grading."""
        return {
            path.relative_to(self.path.parent).as_posix(): path.read_bytes()
            for path, objection in self.objections().items()
            if not objection
        }

    def objections(self) -> dict[Path, str]:
        """Each file beside the notebook, with the reason why students must not get it, if there is one."""
        paths = [path for path in files_below(self.path.parent) if path != self.path]
        if not paths:
            return {}
        key = answer_key(self.course)
        return {path: key.objection(path.read_bytes()) or self._objection_to_name(path) for path in paths}

    def _objection_to_name(self, path: Path) -> str:
        if path.suffix == ".ipynb":
            return "an exercise has only one notebook"
        is_export = path.suffix in _EXPORTS and path.with_suffix(".ipynb") == self.path
        return "it has the name of an export of the solution" if is_export else ""


_loaded: dict[tuple[Path, bool], tuple[object, Solution]] = {}


def load(course: Course, unit: str, as_written: bool = False) -> Solution:
    """Read the solution, fit it to course.toml unless it is wanted `as_written`, and render its exercise."""
    path = notebook_in(course.solutions / unit)
    content = path.read_bytes()
    inputs = content, vars(course.references())
    if (path, as_written) not in _loaded or _loaded[path, as_written][0] != inputs:
        _loaded[path, as_written] = inputs, solution_from(course, path, content, as_written)
    return _loaded[path, as_written][1]


def solution_from(course: Course, path: Path, content: bytes, as_written: bool = False) -> Solution:
    """What `load` would give if the file had this content."""
    with _explained(path):
        solution = nbformat.v4.upgrade(nbformat.reads(content.decode("utf-8-sig"), as_version=4))
    if not as_written:
        _drop_questions(course, path, solution)
        unit = path.parent.name
        course.references().fit_notebook(solution, f"{EXERCISES}/{unit}/{path.name}", unit)
    return _render(course, path, solution)


def _drop_questions(course: Course, path: Path, solution: NotebookNode) -> None:
    unit = path.parent.name
    if names := course.outline.entry(unit).without:
        full = Assignment(unit, path, "", solution.metadata, slots_of(solution.cells, []))
        known = droppable(full)
        # The instructor may have deleted a question's cells already.
        for name in set(names) - {
            *known,
            *(q.name for u in built_in_units() if u.name == unit for q in u.questions),
        }:
            remedy = did_you_mean(name, known) or f" It has: {', '.join(known)}."
            raise mistake_in(course.root, unit, "without", f"{unit} has no question {name!r}.{remedy}")
        solution.cells = without(full, [name for name in names if name in known])


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # nbgrader's preprocessors raise errors of many kinds
        reason = str(error.__context__ or error).strip().splitlines()[0]
        raise InputError(f"{path} cannot be made into an exercise: {reason}") from error


def _render(course: Course, path: Path, solution: NotebookNode) -> Solution:
    unit = path.parent.name
    exporter = NotebookExporter(config=course.config, default_preprocessors=[], log=QUIET)
    steps = GenerateAssignment(course.directory, config=course.config).preprocessors
    for place, step in enumerate(steps):
        # nbgrader checks the cells' metadata twice, and that takes most of the time.
        if step is not SaveCells and not (step is CheckCellMetadata and step in steps[:place]):
            exporter.register_preprocessor(step)
    resources = {"metadata": {"path": str(path.parent)}, "nbgrader": {"assignment": unit}}
    with _explained(path):
        release, _ = exporter.from_notebook_node(solution, resources)
    released = nbformat.reads(release, as_version=4)
    hiding = ClearHiddenTests(config=course.config)
    between = hiding.begin_test_delimeter, hiding.end_test_delimeter
    slots = slots_of(released.cells, solution.cells)
    return Solution(unit, path, release, released.metadata, slots, between, course=course)


class StampRelease(NbGraderPreprocessor):
    """Lets a later build tell an exercise that is out of date from one that someone has worked in."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb.metadata["evallib"] = {"released": stamp_of([cell.source for cell in nb.cells])}
        return nb, resources
