"""Every polite way to end a command acts as Ctrl-C does, so that the same saving and clean-up run."""

import _thread
import math
import os
import signal
import sys
import time
from types import FrameType

# A closing terminal sends its signal twice, and the second must not break off the saving.
_SAVING_SECONDS = 5.0
_WINDOWS_CLOSE_EVENTS = (2, 5, 6)  # the window closes, the user logs off, the system shuts down
_kept_alive: list[object] = []


def stop_as_on_ctrl_c() -> None:
    """From now on SIGTERM, Ctrl-Break and a closed terminal raise KeyboardInterrupt in the main thread."""
    terminals = [descriptor for descriptor in (0, 1, 2) if os.isatty(descriptor)]
    last_stop = -math.inf

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal last_stop
        for descriptor in terminals:
            # Printing to a terminal that is gone would fail before the work is saved.
            if not os.isatty(descriptor):
                os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        if time.monotonic() - last_stop >= _SAVING_SECONDS:
            last_stop = time.monotonic()
            on_ctrl_c = signal.getsignal(signal.SIGINT)
            (on_ctrl_c if callable(on_ctrl_c) else signal.default_int_handler)(signal.SIGINT, frame)

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        # What the caller chose to ignore, as nohup does, stays ignored.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), stop)
    if sys.platform == "win32":
        import ctypes

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        _kept_alive.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def on_console_event(event: int) -> bool:
    """Windows calls this in a thread of its own, and ends the process as soon as it returns."""
    if event not in _WINDOWS_CLOSE_EVENTS:
        return False
    _thread.interrupt_main(signal.SIGTERM)
    time.sleep(_SAVING_SECONDS)
    return True
