"""What long work needs to know about the machine, and how it reports back."""

import contextlib
import os
import sys
from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with what is being done, and the finished share of the whole job from 0 to 1."""


def thread_count(asked: int | None = None) -> int:
    """The threads asked for, else `OMP_NUM_THREADS`, else every core that this process may use."""
    if asked is not None:
        return asked
    setting = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()
    if setting.isdecimal() and int(setting) > 0:
        return int(setting)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def available_memory() -> int:
    """Bytes of memory that can be had without swapping."""
    import psutil

    return min(int(psutil.virtual_memory().available), _container_memory())


def _container_memory() -> int:
    """The limit of a Linux container, which the machine's own figures do not show."""
    for name in ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError), open(name, "rb") as file:  # noqa: PTH123
            return int(file.read())
    return sys.maxsize


def format_bytes(count: float) -> str:
    if count >= 1e9:
        return f"{count / 1e9:,.1f} GB"
    return f"{count / 1e6:.0f} MB" if count >= 1e6 else f"{count / 1e3:.0f} kB"
