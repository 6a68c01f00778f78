"""Heavy work waits its turn on a worker thread, so that it never holds up other visitors."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

import streamlit as st

PATIENCE_SECONDS = 5  # work that no one has waited for in this long is dropped
POLL_SECONDS = 0.15

T = TypeVar("T")


class Abandoned(Exception):
    """Everyone who wanted this work has left."""


class Lane:
    """A queue that runs one job at a time."""

    def __init__(self, name: str) -> None:
        self.worker = ThreadPoolExecutor(1, name)
        self.jobs: list[Job[Any]] = []


QUICK = Lane("quick")  # a fraction of a second: the tuned solver
SLOW = Lane("slow")  # seconds: the teaching solvers, and scoring a visitor's own digits
TRAINING = Lane("training")  # up to minutes: a visitor's own models
FILES = Lane("files")  # one at a time, because they take the most memory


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
        if self.is_unwanted():
            raise Abandoned

    def is_unwanted(self) -> bool:
        return time.monotonic() - self._wanted_at > PATIENCE_SECONDS and not self._is_wanted()

    def is_usable(self) -> bool:
        """Also marks it as wanted, since the caller is about to wait for it."""
        self._wanted_at = time.monotonic()
        return not (self.future.done() and isinstance(self.future.exception(), Abandoned))

    def cancel_if_waiting(self) -> None:
        if self.future.cancel():
            self._lane.jobs.remove(self)

    def status(self, doing: str) -> str:
        jobs = list(self._lane.jobs)
        ahead = jobs.index(self) if self in jobs else 0
        return f"{doing}: waiting in the queue, behind {ahead}" if ahead else f"{doing}…"

    def result(self, doing: str | None) -> T:
        """Waits, with a progress bar if there is something to call it and it takes a while."""
        bar = None
        while not wait([self.future], POLL_SECONDS).done:
            self._wanted_at = time.monotonic()
            if doing:  # each update is also Streamlit's chance to stop this script
                bar = bar or st.empty()
                bar.progress(self.progress, self.status(doing))
        if bar:
            bar.empty()
        if doing and not self.is_usable():
            st.rerun()  # dropped just as this visitor asked for it
        return self.future.result()

    def _run(self, work: Callable[["Job[T]"], T]) -> T:
        try:
            self.report(0)
            return work(self)
        finally:
            self._lane.jobs.remove(self)
