"""Checking files in a child process, which a crash or an endless loop cannot take us down with."""

import multiprocessing
import os
import tempfile
import time
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from pathlib import Path

from ..errors import InputError
from . import allowance
from .calling.limits import contained
from .checking import HELPERS_FIRST, Checker, conclude
from .judging import wording
from .loading.definitions import load
from .loading.old_code import old_libraries
from .loading.source import DamagedNotebook
from .reference.cases import Part
from .report import Report, Result, Verdict


def check_files(
    paths: Sequence[Path],
    seconds: float = allowance.SECONDS,
    chosen: Mapping[Part, str] | None = None,
) -> Report:
    """A function that ends the process, or fills the memory, costs only its own part."""
    files, deadline = [path.absolute() for path in paths], time.monotonic() + seconds
    results: list[Result] = []
    unread: set[str] = set()
    with tempfile.TemporaryDirectory() as scratch:
        while parts := HELPERS_FIRST[len(results) :]:
            job = files, scratch, parts, dict(chosen or {}), allowance.per_call(seconds)
            found, name, problem = _watch(job, len(parts), deadline, unread)
            results += found
            left = parts[len(found) :]
            if left and name and problem:
                results.append(Result(left.pop(0), Verdict.WRONG, name, problem))
            if left and (not name or not problem or time.monotonic() > deadline):
                reason = "The check stopped before it came to this. A longer --timeout may help."
                results += [Result(part, Verdict.NOT_CHECKED, details=(reason,)) for part in left]
    return conclude(results, sorted(unread))


Job = tuple[list[Path], str, list[Part], dict[Part, str], float]


def _watch(
    job: Job, count: int, deadline: float, unread: set[str]
) -> tuple[list[Result], str, str]:
    """The results, and if they stop short: the function that was running, and what it did."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_work, args=(job, sender), daemon=True)
    child.start()
    sender.close()
    results, name, began = list[Result](), "", time.monotonic()
    since = began
    try:
        while len(results) < count:
            if receiver.poll(allowance.WATCH_EVERY):
                match receiver.recv():
                    case DamagedNotebook() as damaged:
                        unread.add(str(damaged))
                    case InputError() as error:
                        raise error
                    case Result() as result:
                        results.append(result)
                        name = ""
                    case str() as name:
                        since = time.monotonic()
            elif child.pid and allowance.is_over_memory(child.pid):
                return results, name, f"It uses over {allowance.MEMORY_MB / 1000:g} GB of memory"
            elif (now := time.monotonic()) > deadline:
                took_most = now - since > (now - began) / 2  # otherwise it was only the last
                return results, name, "It does not finish" if took_most else ""
    except EOFError:
        return results, name, "It ended the Python process"
    finally:
        child.kill()
        child.join()
        receiver.close()
    return results, "", ""


def _work(job: Job, sender: Connection) -> None:
    paths, scratch, parts, chosen, seconds = job
    os.environ["MPLBACKEND"] = "Agg"
    os.chdir(scratch)  # anything that the code saves lands here, not among the learner's files
    left = list(parts)
    try:
        with contained(), old_libraries():
            functions = load(paths, sender.send)
            checker = Checker(functions, chosen, seconds, lambda _, name: sender.send(name))
            for result in checker.results(parts):
                sender.send(result)
                left.pop(0)
    except InputError as error:
        sender.send(error)
    except Exception as error:
        for part in left:
            sender.send(Result(part, Verdict.NOT_CHECKED, details=(wording.our_fault(error),)))
