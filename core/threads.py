"""Using the cores. Products this small run faster side by side than shared among BLAS threads."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

MAX_THREADS = 4  # each holds its own arrays, and Python's own part of the work does not divide

Given = TypeVar("Given")
Made = TypeVar("Made")

_controller = cache(ThreadpoolController)
_lock = threading.Lock()
_restore = ExitStack()
_users = 0


def cores() -> int:
    """Those that this process may use, where the system can say."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_every_core(work: Callable[[Given], Made], items: Iterable[Given]) -> Iterator[Made]:
    """Like `map`, and in the same order."""
    with one_blas_thread(), ThreadPoolExecutor(min(cores(), MAX_THREADS)) as pool:
        yield from pool.map(work, items)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting is the whole process's, so the last user to leave puts the caller's back."""
    global _users
    with _lock:
        if not _users:
            _restore.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _restore.close()
