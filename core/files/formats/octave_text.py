"""Octave's text format, which plain `save` writes: `# key: value` lines, then rows of numbers."""

import math
import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ...arrays import Array
from ...errors import InputError
from ..sources import File
from . import text
from .growing import Growing, chunks
from .matlab import MAX_VARIABLES

KEY = re.compile(r"[#%] *(name|type|rows|columns|ndims): *(.*)")
NUMERIC = re.compile(r"(global )?((float|bool|u?int\d+) )?(matrix|scalar)|bool")


def matches(head: list[str]) -> bool:
    keys = {match[1] for line in head if (match := KEY.match(line.strip()))}
    return {"name", "type"} <= keys


def read(file: File) -> list[tuple[str, Array]]:
    """Numeric variables only. Fields of structs and cells are listed like any other."""
    found: list[tuple[str, Array]] = []
    keys: dict[str, str] = {}
    for is_key, lines in groupby(_lines(file), lambda line: bool(KEY.match(line))):
        if not is_key:
            if _is_numeric(keys):
                held = sum(values.nbytes for _, values in found)
                found.append((keys["name"], _values(keys, lines, file, held)))
            keys = {}
        else:
            for match in filter(None, map(KEY.match, lines)):
                if match[1] == "name":
                    _check_empty(keys, file)
                    keys = {}
                keys[match[1]] = match[2]
        if len(found) > MAX_VARIABLES:
            raise file.error(f"it holds more than {MAX_VARIABLES:,} variables.")
    _check_empty(keys, file)
    return found


def _lines(file: File) -> Iterator[str]:
    """Keys and values, without comments."""
    for line in filter(None, map(str.strip, text.lines(file))):
        if line[0] not in "#%" or KEY.match(line):
            yield line


def _is_numeric(keys: dict[str, str]) -> bool:
    return "name" in keys and bool(NUMERIC.fullmatch(keys.get("type", "")))


def _check_empty(keys: dict[str, str], file: File) -> None:
    """A variable that no values follow must have a shape that needs none."""
    if _is_numeric(keys):
        _values(keys, iter(()), file, 0)


def _values(keys: dict[str, str], lines: Iterator[str], file: File, held: int) -> Array:
    name, growing = keys["name"], Growing(file, held)
    try:
        if "ndims" in keys:  # the shape, and then one value a line, by columns
            shape = [int(size) for size in next(lines).split()]
        else:
            shape = [int(keys.get("rows", 1)), int(keys.get("columns", 1))]
        for chunk in chunks(lines, len):
            growing.append(np.fromstring(" ".join(chunk).replace("NA", "NaN"), sep=" "))
    except InputError:
        raise
    except (ValueError, StopIteration) as error:
        raise file.error(f"the variable {name} holds something that is not a number.") from error
    values = growing.array
    if values.size != math.prod(shape) or min(shape) < 0:
        raise file.error(
            f"the variable {name} should be {'x'.join(map(str, shape))}, but it has "
            f"{values.size:,} values. The file may be cut short."
        )
    return values.reshape(shape, order="F" if "ndims" in keys else "C")
