"""Where one submission's code runs. It is told no expected result, and decides no score."""

import ast
import base64
import builtins
import copy
import math
import os
import pickle
import random
import sys
import time
import traceback
import warnings
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

import evallib
from evallib.checking import Reason, codec, run
from evallib.course.execution.limits import PRELOADABLE
from evallib.course.execution.worker.shell import CappedOutput, Shell
from evallib.layout import is_checker

_TEST_FILE = "<test>"
_ERROR_LENGTH = 1000
_LIBRARIES = ("sklearn", "scipy", "statsmodels", "evallib")


class Kernel:
    """A subclass says how it reaches the judge, and how its time is limited."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        shell.after_statement, shell.on_error = self._after_statement, self._note_error
        self._names = shell.user_ns
        self._errors: list[tuple[str, str, str, int]] = []
        self._was_kept_waiting = False
        # The last value of every name, and the last that was a function, a class or a module.
        self._last: dict[str, Any] = {}
        self._tools: dict[str, Any] = {}
        self._answers: dict[str, Any] = {}
        self._provided: dict[str, Any] = {}
        self._of_tests: dict[str, Any] = {}
        evallib.check = self.check
        guarded = ("builtins", "math", "json", "numpy", "numpy.random", "numpy.testing", "random", "evallib")
        self._modules = [
            (vars(module), vars(module).copy())
            for name, module in list(sys.modules.items())
            if name in guarded or is_checker(name)
        ]

    def begin(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._folder = Path.cwd()
        for name, content in self._settings["files"].items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            # Windows refuses a name such as aux.py. That may cost an import, but not the notebook.
            with suppress(OSError):
                Path(name).write_bytes(base64.b64decode(content))
        sys.path.append(str(self._folder))
        os.environ.update(self._settings["environment"])
        random.seed(0)
        np.random.seed(0)

    def handle(self, request: dict[str, Any]) -> dict[str, Any]:
        output = self._steady()
        self._errors, self._was_kept_waiting = [], False
        value = None
        if request["role"] == "test":
            value = self._run_test(request)
        else:
            self._run_cell(request)
        reply = {"text": output.getvalue(), "errors": self._errors, "value": value, "loaded": _loaded()}
        return reply | {"was_kept_waiting": self._was_kept_waiting}

    def check(self, name: str, answer: object, hidden: bool = False) -> None:
        """Stands in for `evallib.check`: the answer runs here, and is judged outside."""
        raise NotImplementedError

    def _renew_time(self, at_least: int = 0) -> None:
        raise NotImplementedError

    def _attempt(self, inputs: str, answer: object) -> dict[str, Any]:
        sheet = pickle.loads(base64.b64decode(inputs))
        self._renew_time(at_least=math.ceil(sheet.seconds) + 1)
        started = time.process_time()
        attempt = run(sheet, answer)
        self._unpatch()
        had_time_left = time.process_time() - started < sheet.seconds
        self._was_kept_waiting |= attempt.stopped == Reason.TIMEOUT and had_time_left
        for outcome in attempt.outcomes:
            _leave_if_full(outcome.error or "")
        return {"attempt": codec.dumps(attempt)}

    def _after_statement(self) -> None:
        self._unpatch()
        self._last.update(self._names)
        self._tools.update({name: value for name, value in self._names.items() if _is_tool(value)})
        for name in self._settings["answers"]:
            value = self._names.get(name)
            if _is_an_attempt(value):
                self._answers[name] = value

    def _note_error(self, error: BaseException | None) -> None:
        self._unpatch()
        _leave_if_full(type(error).__name__)
        if error is None or len(self._errors) >= 5:
            return
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame.line for frame in frames if frame.filename.startswith("<ipython")]
        line = error.text if isinstance(error, SyntaxError) else (theirs or [""])[-1]
        message = error.msg if isinstance(error, SyntaxError) else error
        test_lines = [frame.lineno for frame in frames if frame.filename == _TEST_FILE]
        self._errors.append(
            (
                type(error).__name__,
                str(message)[:_ERROR_LENGTH],
                (line or "").strip()[:_ERROR_LENGTH],
                (test_lines or [0])[0] or 0,
            )
        )

    def _run_cell(self, request: dict[str, Any]) -> None:
        if request["role"] == "provided":
            self._mend()
        before = dict(self._names)
        for piece in self._shell.pieces(request["source"]):
            source = self._shell.definitions(piece) if request["definitions_only"] else piece
            self._shell.run_cell(source, silent=True)
        if request["role"] in ("setup", "provided"):
            for name, value in self._names.items():
                if before.get(name, self) is not value and name not in self._settings["answers"]:
                    self._provided[name] = _own_copy(value)

    def _run_test(self, request: dict[str, Any]) -> float | None:
        """Run a test among the names that the assignment gave it. A number at its end is partial credit."""
        if request["mend"]:
            self._mend()
        theirs = {name: value for name, value in self._names.items() if name not in vars(builtins)}
        provided = {name: _own_copy(value) for name, value in self._provided.items()}
        given = theirs | provided | self._of_tests
        names = dict(given)
        try:
            body = ast.parse(self._shell.transform_cell(request["source"])).body
            last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
            exec(compile(ast.Module(body, []), _TEST_FILE, "exec"), names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), _TEST_FILE, "eval"), names)
                return _as_credit(value)
        except BaseException as error:
            self._note_error(error)
        finally:
            self._unpatch()
            self._of_tests.update({name: v for name, v in names.items() if given.get(name, self) is not v})
        return None

    def _mend(self) -> None:
        """Undo what scratch work did to the names that answers rely on."""
        self._names.update({name: value for name, value in self._last.items() if name not in self._names})
        for name, value in list(self._names.items()):
            if not _is_tool(value) and name in self._tools:
                self._names[name] = self._tools[name]
            elif not _is_tool(value) and callable(vars(builtins).get(name)):
                del self._names[name]
        self._names.update({name: v for name, v in self._provided.items() if isinstance(v, ModuleType)})
        self._names.update(self._answers)

    def _steady(self) -> CappedOutput:
        """Start each cell in the same surroundings, whatever the last one did to them."""
        self._renew_time()
        sys.stdout = sys.stderr = output = CappedOutput(self._settings["output_characters"])
        sys.setrecursionlimit(max(3000, sys.getrecursionlimit()))
        warnings.simplefilter("ignore")
        np.seterr(all="ignore")
        with suppress(OSError):
            os.chdir(self._folder)
        return output

    def _unpatch(self) -> None:
        """Undo assignments such as `np.random.seed = 0` and `evallib.check = print`."""
        for current, original in self._modules:
            current.update(original)


def _as_credit(value: Any) -> float | None:
    """Any real number, also in an array of one. A comparison's result counts as 0 or as every point."""
    if isinstance(value, (np.generic, np.ndarray)) and value.size == 1:
        value = value.item()
    if isinstance(value, bool):
        return None if value else 0.0
    return float(value) if isinstance(value, (Real, Decimal)) else None


def _leave_if_full(error: str) -> None:
    """Memory that stays full would cost the later questions too, so those get a new kernel."""
    if error.endswith("MemoryError"):
        os._exit(1)


def _loaded() -> list[str]:
    return [name for name in PRELOADABLE if name in sys.modules]


def _is_an_attempt(value: object) -> bool:
    """Neither a library's function of the same name, imported to compare with, nor a stub."""
    is_imported = str(getattr(value, "__module__", "")).partition(".")[0] in _LIBRARIES
    is_stub = isinstance(value, FunctionType) and value.__code__.co_names == ("NotImplementedError",)
    return callable(value) and not is_imported and not is_stub


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _own_copy(value: Any) -> Any:
    return copy.copy(value) if isinstance(value, (list, dict, set, np.ndarray)) else value
