"""A kernel in a process of its own. It reads requests and writes replies, one line of JSON each."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from evallib.checking import CheckFailed
from evallib.course.execution.sandbox import landlock, other_user
from evallib.course.execution.worker import watchdog
from evallib.course.execution.worker.kernel import Kernel
from evallib.course.execution.worker.shell import Shell

MAX_PROCESSES = 256


class ProcessKernel(Kernel):
    def __init__(self, shell: Shell, requests: IO[bytes], replies: IO[bytes]) -> None:
        super().__init__(shell)
        self._requests, self._replies = requests, replies
        self._pid = os.getpid()

    def serve(self) -> None:
        settings = self._receive()
        if settings.get("other_user"):
            _set_limit("RLIMIT_NPROC", MAX_PROCESSES, for_good=True)
            other_user.become_nobody([Path.home(), Path.cwd()])
        self.begin(settings)
        if rules := self._settings.get("landlock"):
            # The limit counts the user's other processes too. The fourth number here is "running/all".
            existing = int(Path("/proc/loadavg").read_bytes().split()[3].partition(b"/")[2])
            _set_limit("RLIMIT_NPROC", existing + MAX_PROCESSES, for_good=True)
            landlock.confine(rules, os.environ["HOME"])
        _set_limit("RLIMIT_AS", self._settings["memory_mb"] * 2**20, for_good=True)
        _set_limit("RLIMIT_FSIZE", 100 * 10**6, for_good=True)
        _set_limit("RLIMIT_CORE", 0, for_good=True)
        if sys.platform != "linux":
            watchdog.start(self._settings["owner"], self._settings["memory_mb"] * 2**20)
        self._send({})
        while request := self._receive():
            self._send(self.handle(request))

    def check(self, name: str, answer: object, hidden: bool = False) -> None:
        self._unpatch()
        self._send({"check": str(name), "hidden": bool(hidden)})
        reply = self._receive()
        while "sheet" in reply:
            self._send(self._attempt(reply["sheet"], answer))
            reply = self._receive()
        if not reply["passed"]:
            raise CheckFailed(reply["message"], reply.get("mistake"))

    def _renew_time(self, at_least: int = 0) -> None:
        _set_limit("RLIMIT_CPU", round(time.process_time()) + max(self._settings["cell_seconds"], at_least))

    def _send(self, message: dict[str, Any]) -> None:
        if os.getpid() != self._pid:
            os._exit(0)
        self._replies.write(json.dumps(message).encode() + b"\n")
        self._replies.flush()

    def _receive(self) -> dict[str, Any]:
        return json.loads(self._requests.readline() or "{}")


def _set_limit(name: str, value: int, for_good: bool = False) -> None:
    # Windows has no such limits, and macOS refuses some.
    with suppress(ImportError, ValueError, OSError):
        import resource

        kind = getattr(resource, name)
        resource.setrlimit(kind, (value, value if for_good else resource.getrlimit(kind)[1]))
