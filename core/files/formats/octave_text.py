"""Octave's text format, which plain `save` writes: `# key: value` lines, then rows of numbers."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ...arrays import Array
from ..sources import File
from . import text

KEY = re.compile(r"[#%] *(name|type|rows|columns|ndims): *(.*)")
NUMERIC = re.compile(r"(global )?((float|bool|u?int\d+) )?(matrix|scalar)|bool")


@dataclass
class Entry:
    keys: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)


def matches(head: list[str]) -> bool:
    keys = {match[1] for line in head if (match := KEY.match(line.strip()))}
    return {"name", "type"} <= keys


def read(file: File) -> list[tuple[str, Array]]:
    """Numeric variables only. Fields of structs and cells are listed like any other."""
    return [
        (entry.keys["name"], _values(entry, file))
        for entry in _entries(file)
        if NUMERIC.fullmatch(entry.keys.get("type", ""))
    ]


def _entries(file: File) -> Iterator[Entry]:
    entry = Entry()
    for line in filter(None, map(str.strip, text.lines(file))):
        if match := KEY.match(line):
            if match[1] == "name":
                yield entry if "name" in entry.keys else Entry()
                entry = Entry()
            entry.keys[match[1]] = match[2]
        elif line[0] not in "#%":
            entry.lines.append(line)
    yield entry if "name" in entry.keys else Entry()


def _values(entry: Entry, file: File) -> Array:
    keys, lines, name = entry.keys, entry.lines, entry.keys["name"]
    file.check_unpacked(8 * sum(1 + line.count(" ") + line.count("\t") for line in lines))
    try:
        if "ndims" in keys:  # the shape, and then one value a line, by columns
            shape, lines = [int(size) for size in lines[0].split()], lines[1:]
        else:
            shape = [int(keys.get("rows", 1)), int(keys.get("columns", 1))]
        values = np.fromstring(" ".join(lines).replace("NA", "NaN"), sep=" ")
    except (ValueError, IndexError) as error:
        raise file.error(f"the variable {name} holds something that is not a number.") from error
    if values.size != math.prod(shape) or min(shape) < 0:
        raise file.error(
            f"the variable {name} should be {'x'.join(map(str, shape))}, but it has "
            f"{values.size:,} values. The file may be cut short."
        )
    return values.reshape(shape, order="F" if "ndims" in keys else "C")
