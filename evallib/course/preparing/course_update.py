"""The parts of `evallib update` that only an instructor's folder needs."""

from collections.abc import Callable
from functools import partial

from evallib import layout
from evallib.course.folder import Course
from evallib.course.preparing.build import build, build_start_page
from evallib.course.preparing.start_page import start_page
from evallib.course.studying.origin import Digests
from evallib.course.studying.update import Plan, merge_file, plan_update
from evallib.errors import InputError
from evallib.outline import shipped_outline
from evallib.progress_bar import tracked


def plan_for(course: Course) -> Plan:
    return plan_update(course.root, partial(_merge, course))


def new_units(course: Course, plan: Plan) -> list[str]:
    return [unit for unit in _units_in(plan) if unit not in course.all_units()]


def units_to_build(course: Course, plan: Plan) -> list[str]:
    return course.outline.among(_units_in(plan))


def rebuild(course: Course, plan: Plan, tell: Callable[[str], None]) -> None:
    """The exercises and the start page."""
    for unit in tracked(units_to_build(course, plan), "Building"):
        try:
            build(course, unit)
        except InputError as error:
            tell(f"The exercise {unit} was not built again: {error}")
    build_start_page(course)


def _units_in(plan: Plan) -> list[str]:
    names = [name for name in plan.outdated if name in plan.writes or (plan.folder / name).exists()]
    return sorted({name.split("/")[1] for name in names if name.startswith(f"{layout.SOLUTIONS}/")})


def _merge(course: Course, name: str, mine: bytes, base: Digests, new: bytes) -> tuple[bytes, list[str]]:
    """What `evallib build` wrote into the start page is not the instructor's edit."""
    if name != layout.START:
        return merge_file(name, mine, base, new)
    page, conflicts = merge_file(name, start_page(mine, shipped_outline(), layout.MATERIAL), base, new)
    return start_page(page, course.outline, course.root), conflicts
