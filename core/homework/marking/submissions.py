"""Who handed in what, and a copy of each student's code."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from ...errors import InputError
from ..files import CODE, files_in, is_hidden

MAX_STUDENTS = 2_000
MAX_COPY_MB = 200  # of code and inner zips; notebooks full of plots reach tens of MB
MAX_COPIED_FILES = 2_000  # the whole course in Octave is about 250
MAX_ZIP_DEPTH = 2  # a zip of the two exercises' zips
UNOPENED = (".rar", ".7z", ".tar", ".gz", ".tgz", ".mlx")


@dataclass(frozen=True)
class Submission:
    student: str
    path: Path
    shares_name: bool = False


def submissions_in(folder: Path, leaving_out: Path) -> list[Submission]:
    """One for each entry. Entries with one name, such as ada.py and ada.zip, keep their endings."""
    try:
        entries = [path for path in sorted(folder.iterdir()) if not is_hidden(path.name)]
    except OSError as error:
        raise InputError(
            f"{folder}: {error.strerror}. Name a folder with one entry for each student."
        ) from error
    entries = [path for path in entries if not leaving_out.resolve().is_relative_to(path.resolve())]
    if not entries:
        raise InputError(f"{folder} is empty. Put in one file, folder or zip for each student.")
    if len(entries) > MAX_STUDENTS:
        raise InputError(f"{folder} has over {MAX_STUDENTS:,} entries. Mark it in smaller groups.")
    names = {path: path.name if path.is_dir() else path.stem for path in entries}
    counts = Counter(name.casefold() for name in names.values())
    return [
        Submission(path.name, path, True) if counts[name.casefold()] > 1 else Submission(name, path)
        for path, name in names.items()
    ]


class Copy:
    """Code, and nothing else, gathered into one folder from files, folders and zips."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.unopened: list[str] = []  # other archives and live scripts, which may hold the work
        self._bytes_left, self._files_left = MAX_COPY_MB * 2**20, MAX_COPIED_FILES

    def take(self, path: Path) -> None:
        try:
            for file in files_in(path) if path.is_dir() else [path]:
                place = file.relative_to(path if path.is_dir() else path.parent)
                if self._is_wanted(place.name):
                    with file.open("rb") as stream:
                        self._add(stream, self.folder / place, depth=0)
        except OSError as error:
            raise InputError(f"{path.name} could not be read: {error.strerror}.") from error

    def _is_wanted(self, name: str) -> bool:
        suffix = PurePosixPath(name).suffix.lower()
        if suffix in UNOPENED:
            self.unopened.append(name)
        return suffix in (*CODE, ".zip")

    def _add(self, stream: IO[bytes], target: Path, depth: int) -> None:
        if target.suffix.lower() == ".zip":
            self._unzip(io.BytesIO(self._read(stream)) if depth else stream, target, depth + 1)
            return
        content = self._read(stream)
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(content)

    def _read(self, stream: IO[bytes]) -> bytes:
        content = stream.read(self._bytes_left + 1)
        self._bytes_left -= len(content)
        self._files_left -= 1
        if self._bytes_left < 0 or self._files_left < 0:
            raise InputError(
                f"It is over the limit of {MAX_COPY_MB} MB or {MAX_COPIED_FILES:,} files of code."
            )
        return content

    def _unzip(self, stream: IO[bytes], target: Path, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise InputError(f"{target.name} lies in more zips than are opened. Unpack it first.")
        try:
            with zipfile.ZipFile(stream) as archive:
                for member, parts in _members(archive, target.name):
                    if self._is_wanted(parts[-1]):
                        with archive.open(member) as inner:
                            self._add(inner, target.joinpath(*parts), depth)
        except InputError:
            raise
        except Exception as error:  # each kind of damage, lock and compression has its own error
            raise InputError(f"{target.name} is not a zip that can be read.") from error


def _members(archive: zipfile.ZipFile, name: str) -> Iterator[tuple[zipfile.ZipInfo, list[str]]]:
    members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    environments = tuple(
        place.removesuffix("pyvenv.cfg") for place in members if place.endswith("/pyvenv.cfg")
    )
    for place, member in members.items():
        parts = [part.replace(":", "_") for part in place.split("/") if part not in ("", ".")]
        if PureWindowsPath(place).anchor or ".." in parts:
            raise InputError(f"{name} holds a path that leads outside it, so it was not unpacked.")
        if place.endswith("/") or place.startswith(environments):
            continue
        if parts and not any(map(is_hidden, parts)):
            yield member, parts
