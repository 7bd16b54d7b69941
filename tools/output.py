"""Standard output and error when they are files or pipes, which may fill up or lose their reader."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

# Windows gives the second for a pipe with no reader.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Outlet(io.FileIO):
    """After a failure it drops what it is given, so that a command still writes its files."""

    failure: OSError | None = None

    def write(self, data: Any, /) -> int:
        if self.failure is None:
            try:
                return super().write(data)
            except OSError as error:
                self.failure = error
        return len(data)


def _guarded(stream: TextIO) -> TextIO:
    """The same bytes on every system: Windows would write a code page that lacks most alphabets."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")
    if stream.isatty() or stream not in (sys.__stdout__, sys.__stderr__):
        return stream
    outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    is_prompt = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(outlet, "utf-8", "backslashreplace", "\n", line_buffering=is_prompt)


def output_failure() -> OSError | None:
    outlet = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return outlet.failure if isinstance(outlet, _Outlet) else None


@contextmanager
def guarded_output() -> Iterator[None]:
    """Exits with 1 if output was lost. A reader that left, as `head` does, wanted no more, and is no fault."""
    usual = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = map(_guarded, usual)
    try:
        yield
    finally:
        if sys.stdout and not sys.stdout.closed:  # the language server closes it
            sys.stdout.flush()
        failure = output_failure()
        is_lost = failure and failure.errno not in _CLOSED_PIPE
        if failure and is_lost:
            print(f"Error: cannot write the output: {failure.strerror}", file=sys.stderr, flush=True)
        sys.stdout, sys.stderr = usual
        if is_lost:
            sys.exit(1)
