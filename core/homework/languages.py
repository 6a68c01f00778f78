"""Sending each of a solution's files to the check for its language."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..errors import InputError
from .allowance import SECONDS
from .child import check_files
from .files import OCTAVE, PYTHON, files_in
from .octave.checking import check_folders
from .octave.folders import folders_of
from .octave.process import HOW_TO_GET
from .reference.cases import Part
from .report import NothingFound, Report, Result, Verdict
from .rivals import settle
from .several import students_in

MAX_OCTAVE_FILES = 1_000  # the whole course has about 250
NO_OCTAVE_PART = (
    "No function of the exercise was found. In Octave it looks for the course's own, such as "
    "lrCostFunction.m, oneVsAll.m and nnCostFunction.m. The predict.m in ex4 is given, so it does "
    "not count."
)


def check_solution(
    paths: Sequence[Path], seconds: float = SECONDS, chosen: Mapping[Part, str] | None = None
) -> Report:
    """Each language has `seconds` to itself."""
    octave = [file for path in paths for file in _within(path) if file.suffix in OCTAVE]
    if not octave:
        return _unless_all_unread(check_files(paths, seconds, chosen))
    if len(octave) > MAX_OCTAVE_FILES:
        raise InputError(f"There are over {MAX_OCTAVE_FILES:,} .m files. Name one exercise.")
    folders = folders_of(octave)
    defined = {name for folder in folders for name in folder.functions}
    in_octave = {part: name for part, name in (chosen or {}).items() if name in defined}
    in_python = {part: name for part, name in (chosen or {}).items() if name not in defined}
    python = [path for path in paths if _may_be_python(path)]
    if in_python and not python:
        raise InputError(f"No function is called {' or '.join(in_python.values())}.")
    results = [("Octave", each) for each in check_folders(folders, seconds, in_octave)]
    results = [(language, each) for language, each in results if each.part not in in_python]
    report = _python_report(python, seconds, in_python)
    results += [("Python", each) for each in report.results if each.part not in in_octave]
    if not results:
        raise NothingFound(NO_OCTAVE_PART)
    return _unless_all_unread(Report(tuple(_one_for(p, results) for p in Part), report.unread))


def check_one_student(paths: Sequence[Path], seconds: float, chosen: Mapping[Part, str]) -> Report:
    """For the `check` command, which refuses what it could give no useful report on."""
    if len(paths) == 1 and paths[0].is_dir() and _within(paths[0]):
        _refuse_a_class(paths[0])
    report = check_solution(paths, seconds, chosen)
    attempts = [result for result in report.results if result.verdict.is_attempt]
    if attempts and all(HOW_TO_GET in result.details for result in attempts):
        raise InputError(HOW_TO_GET)
    return report


def _refuse_a_class(folder: Path) -> None:
    if students := students_in(folder):
        raise InputError(
            f"{folder} seems to hold several students' work, such as {' and '.join(students[:2])}. "
            f"Mark them with: digit-lab mark {shlex.quote(str(folder))} --out marks\n"
            "If it is all one person's, name the files or folders inside it."
        )


def _within(path: Path) -> list[Path]:
    try:
        return list(files_in(path)) if path.is_dir() else [path]
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from error


def _may_be_python(path: Path) -> bool:
    if path.is_dir():
        return any(file.suffix in PYTHON for file in _within(path))
    return path.suffix not in OCTAVE


def _python_report(paths: list[Path], seconds: float, chosen: dict[Part, str]) -> Report:
    try:
        return check_files(paths, seconds, chosen) if paths else Report(())
    except NothingFound:
        return Report(())


def _unless_all_unread(report: Report) -> Report:
    if report.unread and not report.shown:
        raise InputError("\n".join(report.unread))
    return report


def _one_for(part: Part, results: list[tuple[str, Result]]) -> Result:
    rivals = [(f"{each.function} in {where}", each) for where, each in results if each.part is part]
    return settle(rivals) if rivals else Result(part, Verdict.NOT_FOUND)
