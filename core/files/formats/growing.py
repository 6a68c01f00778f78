"""Reading text a little at a time into one array, so that a table is never held twice."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import numpy as np

from ...arrays import Array
from ..sources import File

CHUNK_LENGTH = 500_000  # characters: long enough for NumPy's parser to run at full speed
LINE_OVERHEAD = 50  # what Python adds to each line that it holds, however short

T = TypeVar("T")


class Growing:
    """A flat array: bytes, until something else is appended."""

    def __init__(self, file: File, held: int) -> None:
        """`held` is the bytes that the file's other arrays take of its limit."""
        self.array: Array = np.empty(0, np.uint8)
        self._file, self._held = file, held

    def append(self, values: Array) -> None:
        dtype, size = np.result_type(self.array, values), self.array.size
        self._file.check_unpacked(self._held + (size + values.size) * dtype.itemsize)
        self.array = self.array.astype(dtype, copy=False)
        self.array.resize(size + values.size, refcheck=False)
        self.array[size:] = values.ravel()


def chunks(lines: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    chunk, total = [], 0
    for line in lines:
        chunk.append(line)
        total += length(line) + LINE_OVERHEAD
        if total > CHUNK_LENGTH:
            yield chunk
            chunk, total = [], 0
    if chunk:
        yield chunk
