"""NumPy and IDX files. Sizes are checked before anything is unpacked."""

import io
import math
import struct
from collections.abc import Callable

import numpy as np

from ...arrays import Array
from ..sources import File
from . import matlab

Named = list[tuple[str, Array]]  # an empty name stands for the file's own

IDX_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}


def reader_for(start: bytes) -> Callable[[File], Named] | None:
    if start.startswith(b"\x93NUMPY"):
        return _npy
    if matlab.matches(start):
        return matlab.read
    if len(start) > 8 and start[:2] == b"\0\0" and start[2] in IDX_TYPES:
        return _idx
    return None


def _npy(file: File) -> Named:
    stream, npy = io.BytesIO(file.start), np.lib.format
    is_first_version = npy.read_magic(stream) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, by_columns, dtype = read_header(stream)
    if dtype.hasobject:
        raise file.error(
            "it holds pickled Python objects, which are never opened. Save each matrix as an "
            "array of its own: np.savez('weights.npz', Theta1=Theta1, Theta2=Theta2)."
        )
    values = _flat(file, dtype, math.prod(shape), stream.tell())
    return [("", values.reshape(shape, order="F" if by_columns else "C"))]


def _idx(file: File) -> Named:
    kind, dimensions = file.start[2:4]
    shape = struct.unpack_from(f">{dimensions}I", file.start, 4)
    values = _flat(file, np.dtype(IDX_TYPES[kind]), math.prod(shape), 4 + 4 * dimensions)
    return [("", values.reshape(shape))]


def _flat(file: File, dtype: np.dtype, count: int, offset: int) -> Array:
    with file.open() as stream:
        stream.seek(offset)
        return np.frombuffer(stream.read(min(count * dtype.itemsize, file.size)), dtype, count)
