"""Checking files in a child process, which a crash or an endless loop cannot take us down with."""

import multiprocessing
import os
import tempfile
import time
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from pathlib import Path

from ..errors import InputError
from .checking import SECONDS_PER_CALL, conclude, judge
from .loading.functions import load
from .reference.cases import Part
from .report import Report, Result, Verdict

TIME_LIMIT = 120


def check_files(
    paths: Sequence[Path], seconds: float = TIME_LIMIT, chosen: Mapping[Part, str] | None = None
) -> Report:
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as scratch:
        files = [path.absolute() for path in paths]
        child = context.Process(target=_work, args=(files, scratch, seconds, sender), daemon=True)
        child.start()
        sender.close()
        deadline, problem = time.monotonic() + seconds, f"It did not finish in {seconds:g} seconds"
        try:
            while len(results) < len(Part) and receiver.poll(max(0, deadline - time.monotonic())):
                message = receiver.recv()
                if isinstance(message, InputError):
                    raise message
                results.append(message)
        except EOFError:
            problem = "It ended the Python process"
        finally:
            child.kill()
            child.join()
    for index, part in enumerate(list(Part)[len(results) :]):
        unreached = Result(part, Verdict.NOT_FOUND, details=("The check did not get this far.",))
        results.append(unreached if index else Result(part, Verdict.WRONG, "unknown", problem))
    return conclude(results)


def _work(paths: list[Path], scratch: str, seconds: float, sender: Connection) -> None:
    os.environ["MPLBACKEND"] = "Agg"
    os.chdir(scratch)  # anything that the code saves lands here, not among the learner's files
    try:
        for result in judge(load(paths), min(SECONDS_PER_CALL, seconds / 6)):
            sender.send(result)
    except InputError as error:
        sender.send(error)
