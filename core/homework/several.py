"""Telling a class's folder from one student's, without running anything."""

import re
import zipfile
from collections import defaultdict
from pathlib import Path, PurePath

from .files import CODE, files_in, is_hidden

# Each is written once in the course, unlike a sigmoid, a cost or a predictor.
WRITTEN_ONCE = re.compile(
    rb"\b(?:def|function)\b[^(\n]*?\b(lr_?cost|nn_?cost|one_?vs_?all|my_dense|my_softmax)",
    re.IGNORECASE,
)
EXERCISE_FILE = re.compile(r"ex[34]|lrcostfunction|nncostfunction|onevsall", re.IGNORECASE)
# A name made only of these words is a piece or a version of the work, and not a person.
ABOUT_THE_WORK = re.compile(
    r"(ex(ercises?)?|weeks?|labs?|parts?|assignments?|homework|hw|programming|machine|learning|ml"
    r"|class|course(ra)?|octave|matlab|py(thon)?|notebooks?|src|code|main|utils?|tests?|solutions?"
    r"|old|new|backup|bak|copy|of|and|my|final|draft|original|template|version|v|multi|logistic"
    r"|regression|classification|neural|networks?|nn|lr|cost|function|one|vs|all|[\W\d_])*",
    re.IGNORECASE,
)
LOOSE_FILES_IN_A_CLASS = 3  # two may be a script and its notebook


def students_in(folder: Path) -> list[str]:
    """The entries, named after something other than the work, that each do the same exercise."""
    entries = [path for path in sorted(folder.iterdir()) if not is_hidden(path.name)]
    people = [path for path in entries if not _is_about_the_work(path)]
    doing = defaultdict(list)
    for path in people if people[1:] else []:
        for task in _tasks(path):
            doing[task].append(path)
    alike = max(doing.values(), key=len, default=[])
    are_loose = all(path.suffix in CODE for path in alike)
    needed = LOOSE_FILES_IN_A_CLASS if are_loose else 2
    return [path.name for path in alike] if len(alike) >= needed else []


def _is_about_the_work(path: Path) -> bool:
    name = path.name if path.is_dir() else path.stem
    return not name.isdigit() and bool(ABOUT_THE_WORK.fullmatch(name))


def _tasks(entry: Path) -> set[str]:
    if entry.suffix.lower() == ".zip" and entry.is_file():
        try:
            with zipfile.ZipFile(entry) as archive:
                return _named([PurePath(name) for name in archive.namelist()])
        except zipfile.BadZipFile:
            return set()
    files = [f for f in (files_in(entry) if entry.is_dir() else [entry]) if f.suffix in CODE]
    defined = [name for file in files for name in WRITTEN_ONCE.findall(file.read_bytes())]
    return _named(files) | {name.decode().lower().replace("_", "") for name in defined}


def _named(files: list[PurePath] | list[Path]) -> set[str]:
    stems = {file.stem.lower() for file in files if file.suffix in CODE}
    return set(filter(EXERCISE_FILE.fullmatch, stems))
