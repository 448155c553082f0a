"""What `evallib update` adds for an instructor, and the command that starts a new term."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evallib import layout
from evallib.cli.instructor.common import course_here, short
from evallib.progress_bar import tracked

if TYPE_CHECKING:
    from evallib.course.studying.update import Plan

commands = typer.Typer()


def plan_for_instructor(folder: Path) -> "tuple[Plan, list[str], Callable[[], None]]":
    """The plan, remarks on it, and what to do once the files are written."""
    from evallib.course.folder import Course
    from evallib.course.grading.freshness import outdated_units
    from evallib.course.preparing import course_update

    course = Course.open(folder)
    plan, remarks = course_update.plan_for(course), []
    if units := ", ".join(course_update.new_units(course, plan)):
        how = (
            f"List them in {layout.OUTLINE} to teach them"
            if course.outline.is_declared
            else f"They join it, since no {layout.OUTLINE} lists its units"
        )
        remarks.append(f"\nThese units are new to your course: {units}. {how}.")
    if units := ", ".join(course_update.units_to_build(course, plan)):
        remarks.append(f"\nThese exercises will be built again, unless they hold your work: {units}.")
    if units := ", ".join(outdated_units(course, plan.writes)):
        remarks.append(f"\nThese units will be graded again when you run `evallib grade`: {units}.")
        remarks.append("Your marks and comments stay.")
    return plan, remarks, lambda: course_update.rebuild(course, plan, print)


@commands.command()
def new_term(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A name for the term that ends, such as 2026-autumn.")
    ],
) -> None:
    """Archive the class, and start an empty one with a new seed. Your edits to the course stay."""
    course = course_here()
    from evallib.course.gradebook import register
    from evallib.course.grading.term.archive import archive_term
    from evallib.course.solution import load

    assignments = [load(course, unit) for unit in tracked(course.units(), "Reading the units")]
    archive = archive_term(course, name)
    for assignment in assignments:
        register(course, assignment)
    print(f"The class is now in {short(archive)}. To look something up, run any command in that folder.")
    print("The new class has a new seed, and no students or due dates. Make a new hand-out or site for it.")
    if excluded := course.directory.student_id_exclude:
        print(f"{layout.CONFIG} still leaves out these students: {excluded}.")
