"""Start and end kernels, in a sandbox and by forking where the machine allows."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from evallib.course.execution.channel import Channel, KernelLost, PipeChannel, SocketChannel
from evallib.course.execution.sandbox.base import Sandbox, library_folders
from evallib.errors import InputError
from evallib.layout import PACKAGE

# Forking a process that has loaded NumPy is not safe on macOS.
CAN_FORK = sys.platform == "linux"
START_SECONDS = 120

_WORKER = f"{__package__}.worker.fork_server"
_KEPT_VARIABLES = (
    *("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONDONTWRITEBYTECODE"),
    *("SYSTEMROOT", "WINDIR", "USERNAME"),
)
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")
_MATPLOTLIB = ".matplotlib"
_HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


class Launcher:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self._fork_server: subprocess.Popen[bytes] | None = None
        self.preload: set[str] = set()

    @contextmanager
    def kernel(self, settings: dict[str, Any]) -> Iterator[Channel]:
        """A fresh kernel, which is ended with all that it started when the block is left."""
        settings = settings | self.sandbox.kernel_settings() | {"owner": os.getpid()}
        with self._forked() if CAN_FORK else self._spawned() as channel:
            try:
                channel.ask(settings, time.monotonic() + START_SECONDS)
            except KernelLost as error:
                self._log.seek(0)
                said = self._log.read().decode(errors="replace").strip().splitlines()
                raise InputError(
                    f"Python did not start to run the notebook: {(said or ['no reason given'])[-1]}"
                ) from error
            yield channel

    def _ensure_fork_server(self) -> None:
        if self._fork_server is None or self._fork_server.poll() is not None:
            self._orders, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            self._orders.settimeout(START_SECONDS)
            with theirs:
                self._fork_server = self._start(tempfile.gettempdir(), subprocess.DEVNULL, [theirs.fileno()])

    @contextmanager
    def _forked(self) -> Iterator[Channel]:
        self._ensure_fork_server()
        ours, theirs = socket.socketpair()
        with ours:
            with theirs, suppress(OSError):
                socket.send_fds(self._orders, [" ".join(["fork", *self.preload]).encode()], [theirs.fileno()])
            try:
                yield SocketChannel(ours)
            finally:
                self._end_forked()

    def _end_forked(self) -> None:
        with suppress(OSError):
            self._orders.send(b".")
            if self._orders.recv(16):
                return
        assert self._fork_server
        self._orders.close()
        self._fork_server.kill()
        self._fork_server.wait()

    @contextmanager
    def _spawned(self) -> Iterator[Channel]:
        with tempfile.TemporaryDirectory(prefix="evallib-", ignore_cleanup_errors=True) as folder:
            # Each gets a copy, since one that they shared could be spoilt for the next.
            Path(folder, _MATPLOTLIB).mkdir()
            for path in font_cache():
                shutil.copy(path, Path(folder, _MATPLOTLIB))
            process = self._start(folder, subprocess.PIPE, [])
            assert process.stdin and process.stdout
            channel = PipeChannel(process.stdin, process.stdout)
            try:
                yield channel
            finally:
                # First, since the kernel ends with its channel, and its processes could then not be found.
                _end_descendants(process.pid)
                channel.close()
                process.kill()
                process.wait()

    def _start(self, folder: str, pipes: int, sockets: list[int]) -> "subprocess.Popen[bytes]":
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        scratch = self.sandbox.scratch(folder)
        environment = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        environment |= dict.fromkeys(_ONE_THREAD, "1") | dict.fromkeys(_HOMES, scratch)
        environment |= {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
        # Not every sandbox has the shared memory that `n_jobs` needs, and all must give the same results.
        environment["JOBLIB_MULTIPROCESSING"] = "0"
        if not CAN_FORK:
            environment["MPLCONFIGDIR"] = str(Path(scratch, _MATPLOTLIB))
        folders = [str(PACKAGE.parent), *library_folders()]
        # Imports make no garbage, so looking for it can wait until `main`.
        program = f"import gc, sys; gc.disable(); sys.path += {folders!a}; import {_WORKER} as it; it.main()"
        return subprocess.Popen(
            [*self.sandbox.command(folder), sys.executable, "-P", "-c", program, *map(str, sockets)],
            cwd=folder,
            env=environment,
            stderr=self._log,
            start_new_session=True,
            stdin=pipes,
            stdout=pipes,
            pass_fds=sockets,
        )


def _end_descendants(pid: int) -> None:
    import psutil  # a browser has none, and never gets here

    with suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                descendant.kill()


@cache
def font_cache() -> list[Path]:
    """The user's own, which Matplotlib builds once. On a Mac that takes as long as a cell may."""
    import matplotlib.font_manager

    return list(Path(matplotlib.get_cachedir()).glob("fontlist-*.json"))
