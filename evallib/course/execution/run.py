"""Run a repaired notebook in a kernel, and judge its answers outside it.

Each test first runs where the student would have run it. One that fails there runs again at the end, with the
names that scratch work overwrote put back. A kernel that dies is replaced, and brought to the same point.
"""

import base64
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from nbformat import NotebookNode

from evallib import layout
from evallib.catalog import catalog_at, with_key
from evallib.checking import Reason, Verdict
from evallib.course.execution.cell_order import Step, mentions, plan
from evallib.course.execution.channel import Conversation, KernelLate, KernelLost, Message
from evallib.course.execution.checks import Check, is_withheld, serve
from evallib.course.execution.launcher import Launcher
from evallib.course.execution.limits import PRELOADABLE, Limits
from evallib.course.execution.outcomes import CellError, Reply, Result
from evallib.course.execution.protection import launcher
from evallib.course.notebook.assignment import Assignment, Role

if TYPE_CHECKING:
    from evallib.course.execution.in_process import InProcessLauncher

_MAX_CHECKS = 50
_STOPPED_CELL = "Stopped"
_STOPPED = "was stopped: it ran out of time or memory, or it ended Python."


@dataclass(frozen=True)
class Conditions:
    """The course `folder` gives the questions. Without a `seed`, no check is a hidden one.

    Code that is ours or the user's own also runs where no sandbox holds.
    """

    folder: Path
    limits: Limits
    seed: str | None = None
    is_own_code: bool = False
    # That of the class's own stock, if it has one.
    key: str = ""


class Execution:
    """`required` gives the checks that each test must be seen to pass: those it made for the solution."""

    def __init__(
        self,
        conditions: Conditions,
        assignment: Assignment,
        notebook: NotebookNode,
        modules: dict[str, bytes],
        required: dict[str, set[Check]],
    ) -> None:
        self._assignment, self._required, self._seed = assignment, required, conditions.seed
        self._catalog = with_key(catalog_at(conditions.folder), conditions.key)
        self._limits = limits = conditions.limits
        self._launcher = _launcher_for(conditions)
        self._steps = plan(notebook, limits.run_provided_cells)
        files = modules | assignment.support_files()
        self._settings = {name: getattr(limits, name) for name in limits.trait_names(config=True)} | {
            "answers": [slot.name for slot in assignment.with_role(Role.ANSWER)],
            "files": {name: base64.b64encode(content).decode() for name, content in files.items()},
            # As nbgrader sets them, for notebooks that ask.
            "environment": {"NBGRADER_EXECUTION": "validate", "NBGRADER_VALIDATING": "1"}
            if self._seed is None
            else {"NBGRADER_EXECUTION": "autograde"},
        }
        self._retried: set[str] = set()
        # The tests with a withheld verdict. Their kernel is told of a pass, and they are run as often as if
        # they had failed, since code that learns the verdict could try again, or signal it by taking long.
        self._secret: set[str] = set()
        self._passed_elsewhere: dict[str, Result] = {}
        self._replies: dict[int, Reply] = {}
        self._started = time.monotonic()
        self.results: dict[str, Result] = {}
        self.checks: dict[str, set[Check]] = {}
        self.doubts: list[str] = []
        # Unlike processor time, time on the clock depends on what else the machine does.
        self._met_the_clock = False
        # For the instructor only: the line and the message with which a hidden test failed.
        self.unabridged: dict[str, str] = {}

    def run(self) -> "Execution":
        """Fill in the results, and the outputs of the notebook's cells."""
        is_finished = False
        while not is_finished:
            with self._launcher.kernel(self._settings) as channel:
                is_finished = self._run_steps(channel)
        self._count_passes_elsewhere()
        self._show_outputs()
        self._note_other_surroundings()
        return self

    @property
    def is_unsure(self) -> bool:
        """Whether a test failed in a run that the clock stopped, and so may pass on a calmer machine."""
        reasons = {result.reason for result in self.results.values()} - {None, Reason.NOT_ATTEMPTED}
        return self._met_the_clock and bool(reasons or self._secret)

    def stopped_tests(self) -> list[str]:
        """The questions whose points were lost to a limit, in the test or in the answer's cell."""
        return [
            self._assignment.slot(test.name).question
            for test in self._steps
            if test.role == "test" and (reason := self.results[test.name].reason)
            if reason in (Reason.TIMEOUT, Reason.STOPPED)
            or any(error.name == _STOPPED_CELL for _, error in self._own_errors(test))
        ]

    def failed_cells(self) -> dict[str, str]:
        """The first error of each cell that had one, other than the tests, by the cell's name."""
        return {
            self._steps[index].name: reply.errors[0].described(self._steps[index].source)
            for index, reply in sorted(self._replies.items())
            if reply.errors
        }

    def _run_steps(self, channel: Conversation) -> bool:
        for index, step in enumerate(self._steps):
            if step.role != "test":
                is_alive = self._run_cell(channel, index, step)
            else:
                is_alive = step.name in self.results or self._run_test(channel, step, mend=False)
            if not is_alive or not self._run_students_checks(channel, step):
                return False
        for step in self._steps:
            if step.role == "test" and self._deserves_retry(step):
                self._retried.add(step.name)
                if not self._run_test(channel, step, mend=True):
                    return False
        return True

    def _run_cell(self, channel: Conversation, index: int, step: Step) -> bool:
        overtime = int((time.monotonic() - self._started) // self._limits.notebook_seconds)
        if overtime:
            self.doubts.append(
                f"It ran for over {self._limits.notebook_seconds} s, so some cells were left out."
            )
        strikes = step.strikes + {"own": overtime, "setup": 0}.get(step.role, min(overtime, 1))
        if strikes >= 2:
            return True
        try:
            reply = self._ask(channel, step, definitions_only=strikes == 1)
        except KernelLost as error:
            self._met_the_clock |= isinstance(error, KernelLate)
            step.strikes += 1
            self._replies[index] = Reply(errors=[CellError(_STOPPED_CELL, f"This cell {_STOPPED}")])
            return False
        self._replies.setdefault(index, reply)
        return True

    def _run_students_checks(self, channel: Conversation, step: Step) -> bool:
        while step.also_checked:
            test = step.also_checked.pop()
            earlier = self._passed_elsewhere.get(test.name) or self.results.get(test.name)
            if earlier is None or earlier.reason or test.name in self._secret:
                try:
                    result = self._result(test, self._ask(channel, test, mend=False))
                except KernelLost as error:
                    self._met_the_clock |= isinstance(error, KernelLate)
                    return False
                if result.score:
                    self._passed_elsewhere[test.name] = result
        return True

    def _count_passes_elsewhere(self) -> None:
        """What passes under Run All passes here, unless its check keeps the verdict from the student."""
        for name, result in self._passed_elsewhere.items():
            if result.score <= self.results[name].score:
                continue
            if result.deal:
                self.doubts.append(f"{name} has several answers. The last was graded, but another is right.")
            else:
                result.message += " This is the version that your check ran. Your other version fails."
                self.results[name] = result

    def _deserves_retry(self, test: Step) -> bool:
        result = self.results[test.name]
        if (result.reason is None and test.name not in self._secret) or test.name in self._retried:
            return False
        # An endless loop is not waited for twice, unless the answer was written again.
        later = self._steps[self._steps.index(test) + 1 :]
        definition = f"def {self._answer_name(test)}"
        return result.reason not in (Reason.TIMEOUT, Reason.STOPPED) or any(
            mentions(s.source, definition) for s in later
        )

    def _run_test(self, channel: Conversation, test: Step, mend: bool) -> bool:
        first = self.results.get(test.name)
        # Repairs are slow, and an answer that was wrong the first time has had them.
        seeks_hint = first is None or first.reason != Reason.WRONG
        try:
            reply = self._ask(channel, test, seeks_hint=seeks_hint, mend=mend)
            result = self._result(test, reply)
        except KernelLost as error:
            self._met_the_clock |= isinstance(error, KernelLate)
            reply, result = None, Result(0, f"Your answer {_STOPPED}", Reason.STOPPED)
        if first is None or (result.score, bool(result.mistake)) > (first.score, bool(first.mistake)):
            self.results[test.name] = result
        return reply is not None

    def _ask(self, channel: Conversation, step: Step, seeks_hint: bool = False, **options: bool) -> Reply:
        """Have a cell run, and serve the checks that it makes."""
        reply = Reply()

        def judge(asked: Message) -> Message:
            is_hidden = step.role == "test" and asked["hidden"]
            check = Check(str(asked["check"]), self._seed if is_hidden else None)
            verdict = serve(channel, self._catalog, check, self._limits.waiting_seconds, seeks_hint)
            reply.verdicts.append((check, verdict))
            if len(reply.verdicts) > _MAX_CHECKS:
                raise KernelLost
            if is_withheld(self._catalog, check):
                self._secret.add(step.name)
                return {"passed": True, "message": ""}
            return {"passed": verdict.passed, "message": verdict.message}

        try:
            request = {"role": step.role, "source": step.source, **options}
            message = channel.converse(request, self._limits.waiting_seconds, judge)
            self._met_the_clock |= bool(message["was_kept_waiting"])
            self._launcher.preload |= set(message["loaded"]) & set(PRELOADABLE)
            reply.text = str(message["text"])[: self._limits.output_characters + 100]
            reply.errors = [
                CellError(str(name)[:1000], str(text)[:1000], str(line)[:1000], int(number))
                for name, text, line, number in message["errors"][:5]
            ]
            reply.value = None if message["value"] is None else float(message["value"])
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise KernelLost from error
        return reply

    def _result(self, test: Step, reply: Reply) -> Result:
        self.checks[test.name] = {check for check, _ in reply.verdicts}
        for _, verdict in reply.verdicts:
            if verdict.reason == Reason.NONSENSE:
                self.doubts.append(f"The results in {test.name} could not be judged.")
            if not verdict.passed:
                message = "\n\n".join(filter(None, [self._cause(test), verdict.message]))
                return Result(0, message, verdict.reason, verdict.mistake, verdict.hint, deal=verdict.deal)
        if reply.errors:
            return self._crashed(test, reply.errors[0])
        if not self._required.get(test.name, set()) <= self.checks[test.name]:
            self.doubts.append(f"The checker was bypassed in {test.name}.")
            return Result(0, "The check did not run.", Reason.ERROR)
        points = float(test.cell.metadata.nbgrader.points)
        if reply.value is not None and not reply.value >= points:
            credit = reply.value if reply.value > 0 else 0  # also for nan
            return Result(credit, "Passed in part." if credit else "Not passed.", Reason.WRONG)
        verdicts = [verdict for _, verdict in reply.verdicts]
        if verdicts and all(verdict.withheld for verdict in verdicts):
            return Result(points, verdicts[0].message, withheld=True)
        judged = next((verdict for verdict in verdicts if not verdict.withheld), Verdict("Passed."))
        return Result(points, judged.message, deal=judged.deal)

    def _crashed(self, test: Step, error: CellError) -> Result:
        """A test that failed by its own assertion, or by an exception outside any check."""
        if "NotImplementedError" in (error.name, *(own.name for _, own in self._own_errors(test)[:1])):
            return Result(0, f"{self._answer_name(test)}: not attempted yet.", Reason.NOT_ATTEMPTED)
        lines = dict(enumerate(test.source.lstrip("\n").splitlines(), start=1))
        line, cause = lines.get(error.test_line, "").strip(), self._cause(test)
        message = error._replace(line=line).described()
        if not line or error.test_line in self._assignment.hidden_lines(self._assignment.slot(test.name)):
            self.unabridged[test.name] = message
            message = f"A hidden test failed with {error.name}."
        # A name that its cell failed to define is no news.
        parts = [cause] if cause and error.name == "NameError" else [cause, message]
        return Result(0, "\n\n".join(filter(None, parts)), Reason.ERROR)

    def _cause(self, test: Step) -> str:
        """If the answer's own cell failed, that explains more than the test does."""
        causes = [error.described(step.source) for step, error in self._own_errors(test)]
        return f"The answer's cell failed:\n{causes[0]}" if causes else ""

    def _own_errors(self, test: Step) -> list[tuple[Step, CellError]]:
        name = self._answer_name(test)
        return [
            (step, error)
            for index, step in enumerate(self._steps)
            for error in self._replies.get(index, Reply()).errors[:1]
            if error.name != "CheckFailed"
            if step.name == name or (step.role in ("answer", "own") and mentions(step.source, f"def {name}"))
        ]

    def _answer_name(self, test: Step) -> str:
        return self._assignment.answer_to(self._assignment.slot(test.name)).name

    def _show_outputs(self) -> None:
        for index, step in enumerate(self._steps):
            outputs = [output for output in step.cell.outputs if output.output_type == "display_data"]
            reply = self._replies.get(index, Reply())
            if step.role == "test":
                result = self.results[step.name]
                failure = [CellError("CheckFailed", self.unabridged.get(step.name, result.message))]
                reply = Reply(errors=failure) if result.reason else Reply(result.message + "\n")
            if reply.text:
                outputs.append(NotebookNode(output_type="stream", name="stdout", text=_encodable(reply.text)))
            for error in reply.errors:
                lines = _encodable(error.described()).splitlines()
                outputs.append(
                    NotebookNode(output_type="error", ename=error.name, evalue="", traceback=lines)
                )
            step.cell.outputs = outputs

    def _note_other_surroundings(self) -> None:
        """An answer may be right on the student's machine and fail here."""
        failures = [result.message for result in self.results.values() if result.reason == Reason.ERROR]
        # These are Python's words, which a verdict quotes.
        if any("PermissionError" in message for message in failures):
            self.doubts.append("An answer failed on something that the sandbox does not allow.")
        if any("NameError" in message or "ModuleNotFoundError" in message for message in failures):
            said = [error.message for reply in self._replies.values() for error in reply.errors]
            missing = set(
                re.findall(r"No module named ('(?!evallib)[\w.]{1,60}')", "\n".join(said + failures))
            )
            if missing:
                self.doubts.append(
                    f"It imports what is not installed here: {', '.join(sorted(missing)[:5])}."
                )


def run_patiently(prepare: Callable[[], Execution]) -> Execution:
    """Run, and once more from the start if the clock may have decided a score."""
    execution = prepare().run()
    return prepare().run() if execution.is_unsure else execution


def _launcher_for(conditions: Conditions) -> "Launcher | InProcessLauncher":
    if layout.IN_BROWSER:
        from evallib.course.execution.in_process import InProcessLauncher

        return InProcessLauncher()
    return launcher(conditions.folder, conditions.limits.sandbox, conditions.is_own_code)


def _encodable(text: str) -> str:
    return text.encode("utf-8", "replace").decode("utf-8")
