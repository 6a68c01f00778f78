"""Labels that were written as words."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Array

NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {spelt: str(number) for number, name in enumerate(NAMES) for spelt in (name, str(number))}
LONGEST = 30  # characters: anything longer is a note


def ends_as_digits(line: str) -> str:
    """Comma-separated cells, with a digit's name at either end turned into the digit."""
    if line[0].isdigit() and line[-1].isdigit():
        return line
    first, comma, rest = line.partition(",")
    if first.strip().isalpha():
        line = (_number(first) or first) + comma + rest
    rest, comma, last = line.rpartition(",")
    if last.strip().isalpha():
        line = rest + comma + (_number(last) or last)
    return line


def as_digits(texts: Array) -> Array | None:
    """An array of "7" or "seven" as numbers, or None if it holds anything else."""
    numbers = np.empty(texts.shape, np.uint8)
    for index, each in enumerate(texts.flat):
        if not (number := _number(each.decode("latin-1") if isinstance(each, bytes) else each)):
            return None
        numbers.flat[index] = int(number)
    return numbers


def like_labels(cells: Sequence[str]) -> tuple[str, ...]:
    """The words in a column, if they repeat. File names never do, and a note is always the same."""
    found = tuple(dict.fromkeys(cell.strip() for cell in cells))
    are_words = all(len(word) <= LONGEST and any(map(str.isalpha, word)) for word in found)
    return found if are_words and 1 < len(found) < len(cells) else ()


def complaint(found: tuple[str, ...]) -> str:
    return (
        f"words such as {' and '.join(map(repr, found[:2]))}. Labels must be digits, or their "
        "names in English: zero to nine."
    )


def _number(word: str) -> str | None:
    return NUMBERS.get(word.strip().lower())
