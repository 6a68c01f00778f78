"""A text file's lines, whatever its encoding and line ends."""

import io
from collections.abc import Iterator
from itertools import islice

import charset_normalizer

from ..sources import File

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
SAMPLE_BYTES = 2**16
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 10_000_000


def lines(file: File) -> Iterator[str]:
    """Decoded as they are needed, so that a large file is never held twice."""
    match = charset_normalizer.from_bytes(
        file.content[:SAMPLE_BYTES], cp_isolation=ENCODINGS, threshold=1.0
    ).best()
    if match is None or "\0" in str(match):
        raise file.error(
            "this format is not known. Use .mat, Octave text, CSV, .npy, .npz or IDX files."
        )
    stream = io.TextIOWrapper(io.BytesIO(file.content), match.encoding, errors="replace")
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_LENGTH), "")):
        if number == MAX_LINES or len(line) == MAX_LINE_LENGTH:
            raise file.error(
                f"it is past the limit of {MAX_LINES:,} lines of {MAX_LINE_LENGTH:,} characters."
            )
        yield line.strip("\ufeff\x1a\n")


def head(file: File, count: int = 40) -> list[str]:
    return list(islice(filter(str.strip, lines(file)), count))
