"""Kernels for a browser, which can start no process. Each borrows this one, and leaves it as it was."""

import atexit
import builtins
import io
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell

import evallib
from evallib.checking import CheckFailed
from evallib.checking.answer_call import steady_surroundings
from evallib.checking.timers import LoopTimer, TimeUp
from evallib.course.execution.channel import KernelLost, Message
from evallib.course.execution.worker.kernel import Kernel
from evallib.course.execution.worker.shell import SETTINGS, Shell


class InProcessLauncher:
    def __init__(self) -> None:
        self.preload: set[str] = set()

    @contextmanager
    def kernel(self, settings: dict[str, Any]) -> Iterator["InProcessKernel"]:
        with _borrowed_process(list(settings["files"])), _unseen_figures(), _own_shell() as shell:
            kernel = InProcessKernel(shell)
            kernel.begin(settings)
            with patch.object(os, "_exit", kernel.end):
                yield kernel


class InProcessKernel(Kernel):
    """It is its own channel: where another kernel sends a message, this one makes a call."""

    _has_ended = False

    def converse(self, request: Message, seconds: float, judge: Callable[[Message], Message]) -> Message:
        self._judge = judge
        timer = LoopTimer(self._settings["cell_seconds"], sys._getframe())
        timer.start()
        try:
            reply = self.handle(request)
        except (TimeUp, SystemExit) as error:
            raise KernelLost from error
        finally:
            timer.stop()
            self._unpatch()
        if timer.is_up or self._has_ended:
            raise KernelLost
        return reply

    def ask(self, message: Message, deadline: float) -> Message:
        return self._attempt(message["sheet"], self._answer)

    def check(self, name: str, answer: object, hidden: bool = False) -> None:
        self._answer = answer
        self._unpatch()
        try:
            verdict = self._judge({"check": str(name), "hidden": bool(hidden)})
        except KernelLost:
            self.end()
        if not verdict["passed"]:
            raise CheckFailed(verdict["message"], None)

    def end(self, status: int = 0) -> NoReturn:
        self._has_ended = True
        raise SystemExit(status)

    def _renew_time(self, at_least: int = 0) -> None:
        """A limit on the process would stay with the student's own kernel."""


@contextmanager
def _borrowed_process(files: list[str]) -> Iterator[None]:
    """The modules among `files` are imported afresh, although the student may have older ones loaded."""
    names = {Path(file).parts[0].removesuffix(".py") for file in files if file.endswith(".py")}

    def unload() -> dict[str, Any]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] in names}

    with ExitStack() as undo:
        undo.enter_context(chdir(undo.enter_context(tempfile.TemporaryDirectory(prefix="evallib-"))))
        undo.enter_context(steady_surroundings())
        undo.enter_context(patch.dict(os.environ))
        undo.enter_context(patch.object(evallib, "check"))
        output = io.StringIO()
        undo.enter_context(
            patch.multiple(sys, path=[*sys.path], stdin=io.StringIO(), stdout=output, stderr=output)
        )
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(vars(builtins).update, vars(builtins).copy())
        undo.enter_context(patch.object(builtins, "input", _no_keyboard))
        undo.callback(sys.modules.update, unload())
        undo.callback(unload)
        yield


@contextmanager
def _own_shell() -> Iterator[Shell]:
    """While it is the current one, nothing that a cell displays reaches the student's page."""
    shell = Shell(config=SETTINGS)
    atexit.unregister(shell.atexit_operations)
    try:
        with patch.object(InteractiveShell, "_instance", shell):
            yield shell
    finally:
        shell.restore_sys_module_state()


@contextmanager
def _unseen_figures() -> Iterator[None]:
    if not find_spec("matplotlib"):
        yield
        return
    import matplotlib

    def open_figures() -> set[int]:
        return set(pyplot.get_fignums()) if (pyplot := sys.modules.get("matplotlib.pyplot")) else set()

    backend, theirs = matplotlib.get_backend(), open_figures()
    try:
        with matplotlib.rc_context():
            matplotlib.use("agg")
            yield
    finally:
        matplotlib.rcParams["backend"] = backend
        with suppress(KeyError):
            pyplot = sys.modules["matplotlib.pyplot"]
            for number in open_figures() - theirs:
                pyplot.close(number)
            pyplot.switch_backend(backend)


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise EOFError("EOF when reading a line")
