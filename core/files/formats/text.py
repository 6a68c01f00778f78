"""A text file's lines, whatever its encoding and line ends."""

import io
from collections.abc import Iterator

import charset_normalizer

from ..sources import File, TooLarge

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 10_000_000
LINE_COST = 40  # bytes of memory that a character may take while its line is split into cells
LINES_A_REPORT = 1_000
HEAD_LINES, HEAD_LENGTH = 40, 1_000_000  # enough to get past titles and headers


def lines(file: File) -> Iterator[str]:
    """Decoded as they are needed, so that a large file is never held twice."""
    match = charset_normalizer.from_bytes(file.start, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise file.error(
            "this format is not known. Use .mat, Octave text, CSV, .npy, .npz, IDX or Keras files."
        )
    longest = min(MAX_LINE_LENGTH, file.limit // LINE_COST)
    with io.TextIOWrapper(file.open(), match.encoding, errors="replace") as stream:
        for number, line in enumerate(iter(lambda: stream.readline(longest), "")):
            if number == MAX_LINES:
                raise file.error(f"it is past the limit of {MAX_LINES:,} lines.")
            if len(line) == longest:
                raise TooLarge(f"{file.name}: a line is past the limit of {longest:,} characters.")
            if number % LINES_A_REPORT == LINES_A_REPORT - 1:
                file.progress(stream.buffer.tell() / file.size)
            yield line.strip("\ufeff\x1a\n")


def head(file: File) -> list[str]:
    """The first lines that are not blank."""
    found: list[str] = []
    for line in filter(str.strip, lines(file)):
        found.append(line)
        if len(found) == HEAD_LINES or sum(map(len, found)) > HEAD_LENGTH:
            break
    return found
