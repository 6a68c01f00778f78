"""A file that someone gave us: a path on the command line, or an upload in the app."""

import io
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, BinaryIO

from ..errors import InputError
from ..progress import Progress, unwatched

LIMIT_MB = 500  # for a file, and for what it unpacks to
START_BYTES = 2**16  # enough to tell a format and an encoding


class TooLarge(InputError):
    """The file might be read under a higher limit."""


@dataclass(frozen=True)
class File:
    name: str
    data: bytes | IO[bytes]  # a file on disk is read in pieces, where its format allows
    limit_mb: int = LIMIT_MB
    progress: Progress = unwatched  # of reading it as text, which is the one slow format

    def open(self) -> BinaryIO:
        """From its first byte. Streams of one file share a position, so use one at a time."""
        if isinstance(self.data, bytes):
            return io.BytesIO(self.data)
        os.lseek(self.data.fileno(), 0, os.SEEK_SET)
        return open(self.data.fileno(), "rb", closefd=False)

    @cached_property
    def start(self) -> bytes:
        with self.open() as stream:
            return stream.read(START_BYTES)

    @cached_property
    def content(self) -> bytes:
        with self.open() as stream:
            return stream.read()

    @property
    def size(self) -> int:
        if isinstance(self.data, bytes):
            return len(self.data)
        return os.fstat(self.data.fileno()).st_size

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.name}: {problem}")

    @property
    def limit(self) -> int:
        return self.limit_mb * 2**20

    def check_unpacked(self, size: int) -> None:
        if size > self.limit:
            raise TooLarge(f"{self.name}: it unpacks to more than the limit of {self.limit_mb} MB.")


Source = str | os.PathLike[str] | File


def load(source: Source) -> File:
    if not isinstance(source, str | os.PathLike | File):
        raise InputError(f"Give each file as a path of its own, not as {type(source).__name__}.")
    file = source if isinstance(source, File) else _read(Path(source))
    if not file.size:
        raise file.error("the file is empty.")
    return file


def _read(path: Path) -> File:
    try:
        if path.stat().st_size > LIMIT_MB * 2**20:
            raise InputError(f"{path.name}: the file is over the limit of {LIMIT_MB} MB.")
        return File(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
