"""A file that someone gave us: a path on the command line, or an upload in the app."""

import os
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError

LIMIT_MB = 500  # for a file, and for what it unpacks to


@dataclass(frozen=True)
class File:
    name: str
    content: bytes
    limit_mb: int = LIMIT_MB

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.name}: {problem}")

    @property
    def limit(self) -> int:
        return self.limit_mb * 2**20

    def check_unpacked(self, size: int) -> None:
        if size > self.limit:
            raise self.error(f"it unpacks to more than the limit of {self.limit_mb} MB.")


Source = str | os.PathLike[str] | File


def load(source: Source) -> File:
    file = source if isinstance(source, File) else _read(Path(source))
    if not file.content:
        raise file.error("the file is empty.")
    return file


def _read(path: Path) -> File:
    try:
        if path.stat().st_size > LIMIT_MB * 2**20:
            raise InputError(f"{path.name}: the file is over the limit of {LIMIT_MB} MB.")
        return File(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
