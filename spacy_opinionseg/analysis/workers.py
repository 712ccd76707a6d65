"""An ordered map over processes that cannot hang.

The standard pools share one pipe among their workers, and wait for ever if one dies while
writing to it. With a pipe each, a death on either side is an end of file on the other.
"""

import multiprocessing
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

_AHEAD_PER_WORKER = 4  # results that may wait in memory for one slow task

T = TypeVar("T")
R = TypeVar("R")


def map_in_order(
    function: Callable[[T], R], tasks: Iterable[T], workers: int, start_method: str | None = None
) -> Generator[R, None, None]:
    """Like `map`. Processes start as tasks need them, and end when the generator does."""
    if workers == 1:
        yield from map(function, tasks)
        return
    pool = _Pool(function, start_method)
    due = 0
    try:
        for number, task in enumerate(tasks):
            while len(pool.busy) == workers or (
                due not in pool.done and number - due >= workers * _AHEAD_PER_WORKER
            ):
                pool.collect()
            pool.submit(number, task)  # before yielding, so that no worker waits for the caller
            while due in pool.done:
                yield pool.done.pop(due)
                due += 1
        while pool.busy or pool.done:
            while due not in pool.done:
                pool.collect()
            yield pool.done.pop(due)
            due += 1
    finally:
        pool.stop()


class _Pool:
    def __init__(self, function: Callable[[Any], Any], start_method: str | None) -> None:
        self.busy: dict[Any, int] = {}
        self.done: dict[int, Any] = {}
        self._function = function
        self._context: Any = multiprocessing.get_context(start_method)
        self._processes: dict[Connection, multiprocessing.Process] = {}

    def submit(self, number: int, task: Any) -> None:
        idle = (pipe for pipe in self._processes if pipe not in self.busy)
        pipe = next(idle, None) or self._start_worker()
        with _noticing_death():
            pipe.send(task)
        self.busy[pipe] = number

    def collect(self) -> None:
        """Wait for any one task to finish."""
        pipe: Any = wait(self.busy)[0]
        with _noticing_death():
            result, error = pipe.recv()
        if error is not None:
            raise error
        self.done[self.busy.pop(pipe)] = result

    def stop(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()

    def _start_worker(self) -> Connection:
        ours, theirs = self._context.Pipe()
        arguments = (self._function, theirs, [ours, *self._processes])
        process = self._context.Process(target=_serve, args=arguments, daemon=True)
        with theirs, _ignoring_interrupts():
            process.start()
            self._processes[ours] = process
        return ours


def _serve(function: Callable[[Any], Any], pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for parents_end in inherited:
        parents_end.close()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            task = pipe.recv()
            try:
                reply: tuple[Any, Exception | None] = (function(task), None)
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                reply = (None, error)
            pipe.send(reply)


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise ChildProcessError(
            "A worker process died, perhaps for lack of memory: try again with fewer workers."
        ) from None


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ctrl-C is the parent's to handle. A child inherits this, and so is quiet from its start."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
