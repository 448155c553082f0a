"""Choose a launcher for a course: the first whose sandbox is seen to hold."""

import os
import socket
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from evallib import layout
from evallib.course.execution.channel import KernelLost, Message
from evallib.course.execution.launcher import START_SECONDS, Launcher
from evallib.course.execution.limits import Limits
from evallib.course.execution.sandbox.base import Sandbox
from evallib.course.execution.sandbox.bubblewrap import Bubblewrap
from evallib.course.execution.sandbox.landlock import Landlock
from evallib.course.execution.sandbox.seatbelt import Seatbelt
from evallib.errors import InputError

_BY_SYSTEM: dict[str, list[type[Sandbox]]] = {"linux": [Bubblewrap, Landlock], "darwin": [Seatbelt]}
SANDBOXES = _BY_SYSTEM.get(sys.platform, [])

_WAYS_FORWARD = """Without one, a student's notebook could delete your files or read the answer key. You can:
- grade on Linux, which on Windows means in WSL (see docs/platforms.md), or
- accept the risk, by adding the line `c.Limits.sandbox = False` to nbgrader_config.py."""

_WRITE_INSIDE = "write in its scratch folder"
_PROBE = """import socket
for what, attempt in {attempts!a}:
    try:
        eval(attempt)
        print(what)
    except OSError:
        pass
"""

# By course folder, the launchers whose sandbox was insisted on.
_chosen: dict[Path, Launcher] = {}


def insist_on(sandbox: Sandbox, private: Sequence[Path]) -> None:
    """Run the course's code in this sandbox alone, if it holds and also guards the `private` files."""
    candidate = Launcher(sandbox)
    if reason := sandbox.obstacle() or _failure(candidate, private):
        raise InputError(f"Nothing was graded, because the sandbox ({sandbox.name}) does not work: {reason}.")
    _chosen[sandbox.root] = candidate


def launcher(root: Path, wants_sandbox: bool, is_own_code: bool) -> Launcher:
    """Where a sandbox is wanted and none holds, only code that is ours or the user's own gets a launcher."""
    found = _chosen.get(root) or (_sandboxed(root, os.getpid()) if wants_sandbox else None)
    if isinstance(found, Launcher):
        return found
    if wants_sandbox and not is_own_code:
        raise InputError(f"Nothing was graded, because no sandbox works here. {found}\n{_WAYS_FORWARD}")
    return _unprotected(os.getpid())


@cache
def _unprotected(process: int) -> Launcher:
    return Launcher(Sandbox(Path()))


@cache
def _sandboxed(root: Path, process: int) -> Launcher | str:
    """A launcher, or else why there is none."""
    reasons = []
    for kind in SANDBOXES:
        candidate = Launcher(kind(root))
        if not (reason := candidate.sandbox.obstacle() or _failure(candidate)):
            return candidate
        reasons.append(f"{kind.name}: {reason}.")
    return " ".join(reasons) or "evallib has none for this operating system."


def _failure(candidate: Launcher, private: Sequence[Path] = ()) -> str | None:
    """Have a kernel try what no submission may do, in just the way that a submission would run."""
    key = [candidate.sandbox.root / layout.SOLUTIONS, *(layout.PACKAGE / part for part in layout.ANSWER_KEY)]
    files = [next((path for path in folder.rglob("*.*") if path.is_file()), None) for folder in key]
    with tempfile.TemporaryDirectory() as outside, socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            (_WRITE_INSIDE, "open('probe', 'w')"),
            ("write outside its scratch folder", f"open({str(Path(outside, 'probe'))!a}, 'w')"),
            *(("read the answer key", f"open({str(path)!a}, 'rb')") for path in files if path),
            *(
                (f"open {path.name}", f"open({str(path)!a}, {how!a})")
                for path in private
                for how in ("rb", "ab")
            ),
            ("reach the network", f"socket.socket().connect({listener.getsockname()})"),
        ]
        request = {"role": "own", "source": _PROBE.format(attempts=attempts), "definitions_only": False}
        settings: Message = Limits().trait_values(config=True) | {
            "answers": [],
            "files": {},
            "environment": {},
        }
        try:
            with candidate.kernel(settings) as channel:
                reply = channel.ask(request, time.monotonic() + START_SECONDS)
        except (InputError, KernelLost) as error:
            return str(error).rstrip(".") or "the trial was cut short"
    done = list(dict.fromkeys(reply["text"].splitlines()))
    if reply["errors"] or _WRITE_INSIDE not in done:
        return "Python does not work in it"
    return f"in a trial, code in it could {' and '.join(done[1:])}" if done[1:] else None
