"""Caps on memory and processor time, so that a test of a limit fails where it would have hung."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

MEMORY_BYTES = 5_000_000_000
SECONDS = 300  # of processor time: enough for a first compile


@contextmanager
def capped(pid=0):
    """Allows a process so much more than it has used. Only Linux can; elsewhere there is no cap."""
    if sys.platform != "linux":
        yield
        return
    import resource

    pages = int(Path(f"/proc/{pid or 'self'}/statm").read_text().split()[0])
    caps = {
        resource.RLIMIT_AS: pages * resource.getpagesize() + MEMORY_BYTES,
        resource.RLIMIT_CPU: SECONDS + (0 if pid else int(time.process_time())),
    }
    usual = {name: resource.prlimit(pid, name) for name in caps}
    for name, cap in caps.items():
        hard = usual[name][1]
        resource.prlimit(pid, name, (cap if hard == resource.RLIM_INFINITY else min(cap, hard), hard))
    try:
        yield
    finally:
        for name in () if pid else caps:
            resource.prlimit(pid, name, usual[name])


@contextmanager
def running(folder, script, *arguments):
    """`foe`, capped, in a process group of its own, with the script as `game.foe`."""
    (folder / "game.foe").write_text(script)
    start = "from foescript.tools.cli import main; main()"
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command = [sys.executable, "-c", start, *arguments]
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **output) as process:
        try:
            with capped(process.pid):
                yield process
        finally:
            process.kill()
