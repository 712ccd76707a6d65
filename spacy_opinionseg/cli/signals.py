"""Stopping on request, without a traceback."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quiet_stops() -> Iterator[None]:
    """Turn Ctrl-C and its kin into `SystemExit`, which removes unfinished files on its way out."""
    received = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        sys.exit(128 + number)

    handlers = {
        number: signal.signal(number, stop)
        for number in signal.Signals
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP")
        and signal.getsignal(number) != signal.SIG_IGN  # as it is under nohup
    }
    try:
        yield
    except Exception:
        if not received:
            raise
        # A compiled module that is stopped while it loads reports an ImportError instead.
        sys.exit(128 + received[0])
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
