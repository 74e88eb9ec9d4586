"""What long work needs to know about the machine, and how it reports back."""

import contextlib
import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path

Progress = Callable[[str, float], None]
"""Called with what is being done, and the finished share of the whole job from 0 to 1."""

_GROUPS = Path("/sys/fs/cgroup")
_OWN_GROUPS = Path("/proc/self/cgroup")
# The limit, the use, and the part of the use that is only cached files: in cgroups 2, then in cgroups 1.
_MEMORY_FILES = (
    ("memory.max", "memory.current", ("active_file", "inactive_file")),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", ("total_active_file", "total_inactive_file")),
)


def thread_count(asked: int | None = None) -> int:
    """The threads asked for, else `OMP_NUM_THREADS`, else every core that this process may use."""
    if asked is not None:
        return asked
    setting = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()
    if setting.isdecimal() and int(setting) > 0:
        return int(setting)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *_container_cores()])


def available_memory() -> int:
    """Bytes of memory that can be had without swapping, and without passing a container's limit."""
    import psutil

    return min([int(psutil.virtual_memory().available), *_container_memory()])


def _container_cores() -> Iterator[int]:
    for group in _control_groups("cpu"):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with contextlib.suppress(OSError, ValueError):  # no such file, or no limit
                quota, period = (int(word) for name in names for word in (group / name).read_text().split())
                if quota > 0:
                    yield math.ceil(quota / period)


def _container_memory() -> Iterator[int]:
    for group in _control_groups("memory"):
        for limit, use, cached in _MEMORY_FILES:
            with contextlib.suppress(OSError, ValueError):
                room = int((group / limit).read_text())
                with contextlib.suppress(OSError, ValueError):
                    parts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
                    room -= int((group / use).read_text()) - sum(int(parts.get(name, 0)) for name in cached)
                yield max(room, 0)


def _control_groups(controller: str) -> Iterator[Path]:
    """Where Linux keeps the limits of this process's container or batch job, which psutil does not read."""
    try:
        memberships = [line.split(":", 2) for line in _OWN_GROUPS.read_text().splitlines()]
    except OSError:
        return
    for _, controllers, path in memberships:
        if not controllers or controller in controllers.split(","):
            own = Path(path.lstrip("/"))
            yield from (_GROUPS / controllers / group for group in (own, *own.parents))


def format_bytes(count: float) -> str:
    if count >= 1e9:
        return f"{count / 1e9:,.1f} GB"
    return f"{count / 1e6:.0f} MB" if count >= 1e6 else f"{count / 1e3:.0f} kB"
