"""Checking a copy of each student's work, several students at a time."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ...threads import cores, one_blas_thread
from ..languages import check_solution
from ..reference.cases import EXERCISES, Part
from ..report import NothingFound, Report, Result, Verdict, exercises_begun
from .submissions import Copy, Submission

MOST_AT_ONCE = 8  # each student may take over a gigabyte


@dataclass(frozen=True)
class Marked:
    submission: Submission
    report: Report | None  # none if it could not be read
    problem: str = ""  # why there is nothing in it to mark

    def results(self, parts: Sequence[Part]) -> list[Result]:
        if self.report is None:
            return [Result(part, Verdict.NOT_CHECKED) for part in parts]
        return [self.report[part] for part in parts]

    def points(self, parts: Sequence[Part]) -> int:
        return sum(result.verdict.is_right for result in self.results(parts))


def mark_all(submissions: Sequence[Submission], seconds: float) -> Iterator[Marked]:
    """In the order that they finish. These threads wait: the students' code runs in processes."""
    with one_blas_thread(), ThreadPoolExecutor(min(cores(), MOST_AT_ONCE)) as pool:
        try:
            for job in as_completed([pool.submit(mark, each, seconds) for each in submissions]):
                yield job.result()
        finally:
            pool.shutdown(cancel_futures=True)


def mark(submission: Submission, seconds: float) -> Marked:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Copy(Path(scratch))
        try:
            copy.take(submission.path)
            return _check(submission, copy, seconds)
        except InputError as error:
            return Marked(submission, None, str(error).replace(f"{scratch}{os.sep}", ""))
        except Exception as error:  # a fault of ours must not cost the class its marks
            return Marked(submission, None, f"The check itself failed, with {error!r}.")


def attempted_parts(marks: Sequence[Marked]) -> list[Part]:
    """Every part of each exercise that someone began."""
    results = [result for each in marks if each.report for result in each.report.results]
    wanted = exercises_begun(results) or exercises_begun(results, telling_nothing=())
    return wanted or list(EXERCISES["exercise 3"])


def _check(submission: Submission, copy: Copy, seconds: float) -> Marked:
    problem = "It holds no Python or Octave code."
    if any(copy.folder.iterdir()):
        try:
            return Marked(submission, check_solution([copy.folder], seconds))
        except NothingFound as error:
            problem = str(error)
    if copy.unopened:
        raise InputError(f"{copy.unopened[0]} was not opened. Hand in the code itself, or a zip.")
    return Marked(submission, Report(()), problem)
