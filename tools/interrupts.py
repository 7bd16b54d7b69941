"""Makes Ctrl-C end a command even while compiled code runs, where Python cannot raise KeyboardInterrupt."""

import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..dsl.drafts import discard_drafts

_GRACE_SECONDS = 2.0  # for the command to end by itself, and tidy up


def _watch(signals: socket.socket) -> None:
    with signals:
        while number := signals.recv(1):
            if number[0] == signal.SIGINT:
                time.sleep(_GRACE_SECONDS)
                with suppress(OSError):
                    discard_drafts()
                with suppress(OSError):
                    os.write(2, b"\nAborted!\n")
                os._exit(1)


@contextmanager
def prompt_interrupts() -> Iterator[None]:
    """Python notes each signal on a socket at once, whatever the main thread is doing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    reader, writer = socket.socketpair()
    with writer:
        writer.setblocking(False)
        threading.Thread(target=_watch, args=(reader,), name="Ctrl-C", daemon=True).start()
        usual = signal.set_wakeup_fd(writer.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(usual)
