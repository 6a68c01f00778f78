"""MATLAB v5 to v7 files. SciPy reads them, but only the variables that are vetted here first.

SciPy trusts the sizes and type codes in a file, so a damaged one can crash the whole process.
After a 128-byte header, the file is a series of elements: a type, a length and that many bytes.
A variable is an element that holds four more: flags, dimensions, name and values.
"""

import struct
import tempfile
import zlib

import numpy as np

from ...arrays import Array
from ..sources import File

HEADER = 128
MATRIX, COMPRESSED = 14, 15
NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13}
NUMBER_CLASSES = range(6, 16)
CHARACTERS = 4  # the class of a string
COMPLEX = 0x800
MAX_VARIABLES = 1_000
PIECE = 2**16  # bytes copied at a time, of which the first hold a variable's description


def matches(content: bytes) -> bool:
    return content.startswith(b"MATLAB 5") or content[124:HEADER] in (b"\0\1IM", b"\1\0MI")


def read(file: File) -> list[tuple[str, Array]]:
    import scipy.io

    tag = struct.Struct("<II" if file.start[126:HEADER] == b"IM" else ">II")
    position, unpacked, count = HEADER, 0, 0
    texts: dict[str, Array] = {}
    with file.open() as stream, tempfile.TemporaryFile() as vetted:
        vetted.write(file.start[:HEADER])
        while position < file.size:
            stream.seek(position)
            kind, length = tag.unpack(stream.read(tag.size))
            end = position + tag.size + length
            if end > file.size:
                raise file.error("the file is cut short.")
            first = stream.read(min(length, PIECE))
            if kind == COMPRESSED:
                start = zlib.decompressobj().decompress(first, 1024)
            else:
                start = tag.pack(kind, length) + first
            if size := _size_of_real_matrix(start, tag):
                unpacked, count = unpacked + size, count + 1
                file.check_unpacked(unpacked)
                vetted.write(tag.pack(kind, length) + first)
                while piece := stream.read(min(end - stream.tell(), PIECE)):
                    vetted.write(piece)
            else:
                texts |= _short_text(start, tag)
            if count + len(texts) > MAX_VARIABLES:
                raise file.error(f"it holds more than {MAX_VARIABLES:,} variables.")
            position = end
        loaded = scipy.io.loadmat(vetted) | texts
    return [(name, values) for name, values in loaded.items() if not name.startswith("__")]


def _short_text(element: bytes, tag: struct.Struct) -> dict[str, Array]:
    """A string by its name, if that is what these bytes hold in full. SciPy never sees it."""
    kind, length = tag.unpack_from(element)
    if kind != MATRIX or not 0 < length <= len(element) - tag.size:
        return {}
    if tag.unpack_from(element, 16)[0] & 0xFF != CHARACTERS:
        return {}
    position, parts = 24, []
    for _ in ("dimensions", "name", "values"):
        kind, size = tag.unpack_from(element, position)
        start, size = (position + 4, kind >> 16) if kind >> 16 else (position + tag.size, size)
        parts.append(element[start : start + size].replace(b"\0", b"").decode("latin-1"))
        position = start + size + -(start + size) % 8
    return {parts[1]: np.array(parts[2])}


def _size_of_real_matrix(element: bytes, tag: struct.Struct) -> int:
    """Its bytes once unpacked, or 0 for any other kind of variable."""
    kind, length = tag.unpack_from(element)
    flags = tag.unpack_from(element, 16)[0] if kind == MATRIX and length else 0
    if flags & 0xFF not in NUMBER_CLASSES or flags & COMPLEX:
        return 0
    position = 24
    for _ in ("dimensions", "name", "values"):
        kind, size = tag.unpack_from(element, position)
        kind, size = (kind & 0xFFFF, 0) if kind >> 16 else (kind, size)  # tiny ones fit in the tag
        position += tag.size + size + -size % 8
    if kind not in NUMBER_TYPES or position > length + 16:
        raise ValueError("damaged variable")
    return position
