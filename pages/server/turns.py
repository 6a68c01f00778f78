"""Runs of a page take turns.

Python runs one thread at a time anyway. When a whole class arrives at once, a hundred threads that
keep interrupting each other all finish late; in a queue, most finish early and the last no later.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 3  # seconds, after which a run goes ahead out of turn
USUAL_RUN = 0.01  # seconds

_turn = threading.Semaphore()  # it wakes those waiting in order, which a Lock does not promise
_waiting: set[int] = set()  # threads
_mine = threading.local()


@contextmanager
def taken() -> Iterator[None]:
    """A fragment takes one too, unless it is part of a whole run."""
    if getattr(_mine, "is_running", False):
        yield
        return
    _mine.is_running = True
    _take()
    try:
        yield
    finally:
        _give_up()
        _mine.is_running = False


@contextmanager
def set_aside() -> Iterator[None]:
    """For a run that is about to wait for something else."""
    had_it = _give_up()
    try:
        yield
    finally:
        if had_it:
            _take()


def backlog() -> float:
    """About how many seconds the runs in the queue will take."""
    return USUAL_RUN * len(_waiting)


def _take() -> None:
    _waiting.add(threading.get_ident())
    _mine.has_it = _turn.acquire(timeout=LONGEST_WAIT)
    _waiting.remove(threading.get_ident())


def _give_up() -> bool:
    had_it, _mine.has_it = getattr(_mine, "has_it", False), False
    if had_it:
        _turn.release()
    return had_it
