"""Talk to a kernel in another process: one line of JSON each way, before a deadline."""

import json
import queue
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Protocol

_MAX_MESSAGE = 50 * 10**6

Message = dict[str, Any]


class KernelLost(Exception):
    """The kernel died, ran out of time or sent nonsense."""


class KernelLate(KernelLost):
    """No reply came in time, for which a busy machine may be to blame."""


class Conversation(Protocol):
    def converse(self, request: Message, seconds: float, judge: Callable[[Message], Message]) -> Message:
        """Have a cell run. Each check that it makes goes to `judge`, whose time does not count."""

    def ask(self, message: Message, deadline: float) -> Message:
        """For `judge`: have the answer run on a sheet."""


class Channel:
    def converse(self, request: Message, seconds: float, judge: Callable[[Message], Message]) -> Message:
        deadline = time.monotonic() + seconds
        message = self.ask(request, deadline)
        while "check" in message:
            paused = time.monotonic()
            verdict = judge(message)
            deadline += time.monotonic() - paused
            message = self.ask(verdict, deadline)
        return message

    def ask(self, message: Message, deadline: float) -> Message:
        try:
            reply = json.loads(self._exchange(json.dumps(message).encode() + b"\n", deadline))
        except (TimeoutError, queue.Empty) as error:
            raise KernelLate from error
        except (OSError, ValueError, RecursionError) as error:
            raise KernelLost from error
        if not isinstance(reply, dict):
            raise KernelLost
        return reply

    def _exchange(self, line: bytes, deadline: float) -> bytes:
        raise NotImplementedError


class SocketChannel(Channel):
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def _exchange(self, line: bytes, deadline: float) -> bytes:
        self._connection.settimeout(_seconds_until(deadline))
        self._connection.sendall(line)
        reply = bytearray()
        while not reply.endswith(b"\n") and len(reply) < _MAX_MESSAGE:
            self._connection.settimeout(_seconds_until(deadline))
            if not (part := self._connection.recv(2**16)):
                break
            reply += part
        return bytes(reply)


class PipeChannel(Channel):
    """A pipe has no time limit, so a thread does the waiting. That is slower, but works on Windows."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._outbox: queue.Queue[bytes] = queue.Queue()
        self._inbox: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._relay, args=(requests, replies), daemon=True).start()

    def close(self) -> None:
        self._outbox.put(b"")

    def _exchange(self, line: bytes, deadline: float) -> bytes:
        self._outbox.put(line)
        return self._inbox.get(timeout=_seconds_until(deadline))

    def _relay(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        with suppress(OSError), requests, replies:
            while line := self._outbox.get():
                requests.write(line)
                requests.flush()
                self._inbox.put(replies.readline(_MAX_MESSAGE))
        self._inbox.put(b"")


def _seconds_until(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds
