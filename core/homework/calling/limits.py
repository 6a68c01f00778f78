"""Keeping a learner's code quiet, repeatable and within its time."""

import contextlib
import ctypes
import logging
import os
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...threads import one_blas_thread


class TimeUp(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not swallow it."""


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises TimeUp in this thread. Unlike an alarm signal, it works on Windows too."""
    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(TimeUp)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, arguments)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextlib.contextmanager
def contained() -> Iterator[None]:
    """Nothing is printed, even from C, and NumPy's random numbers are seeded and then put back."""
    with contextlib.ExitStack() as stack:
        nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
        for descriptor in (1, 2):
            saved = os.dup(descriptor)
            stack.callback(os.close, saved)
            stack.callback(os.dup2, saved, descriptor)
            os.dup2(nowhere.fileno(), descriptor)
        stack.enter_context(contextlib.redirect_stdout(nowhere))
        stack.enter_context(contextlib.redirect_stderr(nowhere))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(np.errstate(all="ignore"))
        stack.enter_context(one_blas_thread())
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        np.random.seed(0)  # noqa: NPY002
        yield
