"""End running code when its time is up: from a thread or, in a browser, which has none, from within."""

import _thread
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Iterable
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any

from evallib.checking.answer_call import INSTALLED
from evallib.layout import PACKAGE, is_checker

# The limit is on processor time, so that a busy machine fails nobody. An answer that only waits gets longer.
WAITING_FACTOR = 3
# Loading a library is not the answer's work, so up to this much of it is free.
IMPORT_SECONDS = 60

_NOT_THE_STUDENTS = (*INSTALLED, str(PACKAGE))
# Python 3.12 and later have it. Unlike a trace function, its callbacks stay on after they raise.
_monitoring: Any = getattr(sys, "monitoring", None)
_TOOL = 4


class TimeUp(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


class Timer:
    """Between `start` and `stop`, TimeUp is raised in what the frame `watched` calls, after `seconds`."""

    def __init__(self, seconds: float, watched: FrameType) -> None:
        self._seconds, self._watched = seconds, watched
        self._pause = min(0.1, seconds / 5)
        self._importing = 0.0

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        raise NotImplementedError

    def _is_free(self, seconds: float, stack: Iterable[FrameType]) -> bool:
        """Whether the last `seconds` went into an import."""
        inside = takewhile(lambda frame: frame is not self._watched, stack)
        is_free = self._importing < IMPORT_SECONDS and any(
            frame.f_code.co_filename.startswith("<frozen importlib") for frame in inside
        )
        self._importing += seconds * is_free
        return is_free


class ThreadTimer(Timer):
    """A thread and not a signal, since Windows has no alarm signal. Tracing must be on."""

    def start(self) -> None:
        self._thread = threading.get_ident()
        self._finished = threading.Event()
        self._raising = threading.Lock()
        # threading.Thread would wait for it to start, which takes as long as many a check.
        _thread.start_new_thread(self._keep_time, (time.process_time(), time.monotonic()))

    def stop(self) -> None:
        with self._raising:
            self._finished.set()

    def _keep_time(self, *before: float) -> None:
        processor = clock = 0.0
        while not self._finished.is_set():
            now = time.process_time(), time.monotonic()
            if not self._is_free(now[1] - before[1], self._stack()):
                processor, clock = processor + now[0] - before[0], clock + now[1] - before[1]
            before = now
            if processor > self._seconds or clock > WAITING_FACTOR * self._seconds:
                with self._raising:
                    if not self._finished.is_set():
                        self._interrupt()
            self._finished.wait(self._pause)

    def _stack(self) -> list[FrameType]:
        return _frames_from(sys._current_frames().get(self._thread))

    def _interrupt(self) -> None:
        stack = self._stack()
        if self._watched not in stack:
            # An earlier TimeUp cut `stop` short.
            self._finished.set()
            return
        for frame in takewhile(lambda frame: not is_checker(module_of(frame)), stack):
            frame.f_trace = _await_exception
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), ctypes.py_object(TimeUp))


class LoopTimer(Timer):
    """Looks at the clock at each turn of a loop, and at each call of the student's own functions.

    A browser cannot tell processor time, and is slower, so the limit is the one for waiting.
    Of timers within each other, only the innermost runs.
    """

    _started: "list[LoopTimer]" = []

    def start(self) -> None:
        self._left, self._last_look = WAITING_FACTOR * self._seconds, time.monotonic()
        self._started.append(self)
        if len(self._started) == 1:
            events = _monitoring.events
            _monitoring.use_tool_id(_TOOL, PACKAGE.name)
            _monitoring.register_callback(_TOOL, events.JUMP, self._on_jump)
            _monitoring.register_callback(_TOOL, events.PY_START, self._on_call)
            _monitoring.set_events(_TOOL, events.JUMP | events.PY_START)

    def stop(self) -> None:
        self._started.pop()
        if self._started:
            self._started[-1]._last_look = time.monotonic()
        else:
            _monitoring.set_events(_TOOL, 0)
            _monitoring.free_tool_id(_TOOL)

    @property
    def is_up(self) -> bool:
        return self._left < 0

    def _on_jump(self, code: CodeType, origin: int, target: int) -> object:
        return _monitoring.DISABLE if target > origin else self._started[-1]._look(code)

    def _on_call(self, code: CodeType, offset: int) -> object:
        is_theirs = not code.co_filename.startswith(_NOT_THE_STUDENTS)
        return self._started[-1]._look(code) if is_theirs else _monitoring.DISABLE

    def _look(self, code: CodeType) -> object:
        passed = time.monotonic() - self._last_look
        if passed > self._pause:
            self._last_look += passed
            if not self._is_free(passed, _frames_from(sys._getframe())):
                self._left -= passed
        # A library gets a pause in which to tidy up. The student's code gets none, whatever it catches.
        if self._left < 0 and (passed > self._pause or not code.co_filename.startswith(_NOT_THE_STUDENTS)):
            raise TimeUp
        return None


def module_of(frame: FrameType | None) -> str:
    return str(frame.f_globals.get("__name__")) if frame else ""


def _frames_from(innermost: FrameType | None) -> list[FrameType]:
    return [frame for frame, _ in traceback.walk_stack(innermost)]


def _await_exception(frame: FrameType, event: str, arg: object) -> Any:
    return _raise_again if event == "exception" else _await_exception


def _raise_again(frame: FrameType, event: str, arg: object) -> Any:
    """Raise once more from inside the handler, which gets out of a bare `except:`."""
    if event == "line":
        raise TimeUp
    return _raise_again
