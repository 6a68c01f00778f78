"""Heavy work waits its turn on a worker thread, so that it never holds up other visitors."""

import gc
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

import core

from . import turns

PATIENCE_SECONDS = 5  # work that no one has waited for in this long is dropped
POLL_SECONDS = 0.15

T = TypeVar("T")


class Abandoned(Exception):
    """Everyone who wanted this work has left."""


class Failed(Exception):
    """The work went wrong through no fault of its input. The text is fit to show."""


class Lane:
    """A queue that runs one job at a time. Jobs of a like length share one."""

    def __init__(self, name: str) -> None:
        self.worker = ThreadPoolExecutor(1, name)
        self.jobs: list[Job[Any]] = []


QUICK = Lane("quick")  # up to a second: the tuned solver, and small networks
SLOW = Lane("slow")  # seconds: the teaching solvers
TRAINING = Lane("training")  # up to minutes, and the only one that may unpack a large set
FILES = Lane("files")  # one at a time, because they take the most memory
DOWNLOADS = Lane("downloads")  # waits on another host, which may never answer


class Job(Generic[T]):
    def __init__(
        self, lane: Lane, work: Callable[["Job[T]"], T], is_wanted: Callable[[], bool] = bool
    ) -> None:
        """It is wanted while someone waits for its result, or while `is_wanted` says so."""
        self.progress, self._is_wanted = 0.0, is_wanted
        self._lane, self._wanted_at = lane, time.monotonic()
        lane.jobs.append(self)
        self.future: Future[T] = lane.worker.submit(self._run, work)

    def report(self, progress: float) -> None:
        """For the work to call as it goes. It stops here if it is no longer wanted."""
        self.progress = progress
        if time.monotonic() - self._wanted_at > PATIENCE_SECONDS and not self._is_wanted():
            raise Abandoned

    def is_usable(self) -> bool:
        """False once it needs doing again. Marks it as wanted, as the caller is about to wait."""
        self._wanted_at = time.monotonic()
        return not (self.future.done() and isinstance(self.future.exception(), Abandoned | Failed))

    def cancel_if_waiting(self) -> None:
        if self.future.cancel():
            self._lane.jobs.remove(self)

    def status(self, doing: str) -> str:
        jobs = list(self._lane.jobs)
        ahead = jobs.index(self) if self in jobs else 0
        return f"{doing}: waiting in the queue, behind {ahead}" if ahead else f"{doing}…"

    def result(self, meanwhile: Callable[[], object] = bool) -> T:
        if not self.future.done():
            with turns.set_aside():
                while not wait([self.future], POLL_SECONDS).done:
                    self._wanted_at = time.monotonic()
                    meanwhile()
        return self.future.result()

    def _run(self, work: Callable[["Job[T]"], T]) -> T:
        try:
            return self._twice_if_short_of_memory(work)
        except (Abandoned, core.InputError):
            raise
        except MemoryError:
            reason = "the server ran out of memory"
        except Exception:
            logging.getLogger(__name__).exception("A job failed")
            reason = "Digit Lab has a fault, which is in the server's log"
        finally:
            self._lane.jobs.remove(self)
        raise Failed(reason)  # out here, where it keeps none of the work's arrays alive

    def _twice_if_short_of_memory(self, work: Callable[["Job[T]"], T]) -> T:
        try:
            self.report(0)
            return work(self)
        except MemoryError:
            pass
        gc.collect()
        return work(self)
