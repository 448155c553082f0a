"""Both ways to talk to a kernel behave alike, whatever the kernel sends."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from evallib.course.execution.channel import KernelLate, KernelLost, PipeChannel, SocketChannel


@pytest.fixture(params=["socket", "pipes"])
def ask(request):
    def asked(kernel, message, seconds=60):
        ours, theirs = socket.socketpair()
        is_socket = request.param == "socket"
        channel = SocketChannel(ours) if is_socket else PipeChannel(ours.makefile("wb"), ours.makefile("rb"))
        with ours, theirs, ThreadPoolExecutor(1) as pool:
            pool.submit(kernel, theirs)
            try:
                return channel.ask(message, time.monotonic() + seconds)
            finally:
                with suppress(OSError):
                    theirs.shutdown(socket.SHUT_RDWR)

    return asked


def test_a_long_message_arrives_whole(ask):
    message = {"text": "ł\n" * 500_000}
    assert ask(lambda kernel: kernel.sendall(kernel.makefile("rb").readline()), message) == message


def test_a_reply_that_never_ends_is_late(ask):
    def drip(kernel):
        while True:
            kernel.sendall(b" ")

    with pytest.raises(KernelLate):
        ask(drip, {}, seconds=0.05)


@pytest.mark.parametrize("reply", [b"", b'{"cut": ', b"\xff\n", b"[1]\n"], ids=repr)
def test_a_kernel_that_dies_or_sends_nonsense_is_lost_and_not_late(ask, reply):
    def answer(kernel):
        kernel.sendall(reply)
        kernel.shutdown(socket.SHUT_WR)

    with pytest.raises(KernelLost) as caught:
        ask(answer, {})
    assert not isinstance(caught.value, KernelLate)
