"""Finding the operation and the shapes in an error message."""

import re
from collections.abc import Callable
from dataclasses import replace

from . import cures
from .clash import Clash, Shape
from .cures import NUMPY, OCTAVE


def recognise(message: str) -> Clash | None:
    text = " ".join(message.replace("×", "x").split())  # pasting wraps lines, or joins them
    found = [
        (match, read)
        for pattern, read in MESSAGES.items()
        for match in re.finditer(pattern, text, re.ASCII)
    ]
    if not found:
        return None
    match, read = max(found, key=lambda pair: pair[0].end())
    clash = read(*match.groups())
    return clash and replace(clash, quoted=match[0])


def _nonconformant(operation: str | None, first: str, second: str) -> Clash | None:
    left, right = _shape(first), _shape(second)
    if operation == "operator *":
        return cures.product(left, right, OCTAVE)
    if operation == "=":
        return cures.assignment(left, right, OCTAVE)
    if operation in ("operator /", "operator \\"):
        problem = "Between matrices, division solves a system of equations, and these do not fit."
        return Clash(problem, ("To divide entry by entry, write `./`.",), (left, right), "/")
    if operation:
        signs = {"product": ".*", "quotient": "./", "operator +": "+", "operator -": "-"}
        return cures.entry_by_entry(left, right, OCTAVE, signs.get(operation, "with"))
    return cures.unnamed(left, right)


def _without_sizes(problem: str, cure: str) -> Callable[[], Clash]:
    return lambda: Clash(f"{problem} The message gives no sizes.", (cure,))


def _shape(written: str) -> Shape:
    # NumPy prints reshape(20, -1) as (20,newaxis), and reshape(-1, 20) as (20).
    if re.fullmatch(r"\(\d+\)", written):
        written = f"newaxis,{written}"
    sizes = re.findall(r"\d+|newaxis", written)
    return tuple(None if size == "newaxis" else int(size) for size in sizes)


def _along(axis: str, size: str) -> Shape:
    return (int(size), None) if axis == "0" else (None, int(size))


SIZE = r"\d{1,12}"
TUPLE = rf"(\((?:(?:{SIZE}|newaxis)L?(?:, ?|(?=\)))){{1,6}}\))"
CROSSED = rf"({SIZE}(?:(?:x|-by-){SIZE}){{1,5}})\b"
MESSAGES: dict[str, Callable[..., Clash | None]] = {
    # NumPy
    rf"(?:matmul: Input operand 1 .{{0,120}}?)?\(size ({SIZE}) is different from ({SIZE})\)": (
        lambda rows, columns: cures.product((None, int(columns)), (int(rows), None), NUMPY)
    ),
    rf"shapes {TUPLE} and {TUPLE} not aligned": lambda a, b: cures.product(
        _shape(a), _shape(b), NUMPY
    ),
    rf"operands could not be broadcast together with shapes {TUPLE} {TUPLE}": (
        lambda a, b: cures.entry_by_entry(_shape(a), _shape(b), NUMPY)
    ),
    rf"output operand with shape {TUPLE} doesn't match the broadcast shape {TUPLE}": (
        lambda place, value: cures.assignment(_shape(place), _shape(value), NUMPY)
    ),
    rf"could not broadcast input array from shape {TUPLE} into shape {TUPLE}": (
        lambda value, place: cures.assignment(_shape(place), _shape(value), NUMPY)
    ),
    rf"along dimension (\d), the array at index \d+ has size ({SIZE}) and the array at index \d+ "
    rf"has size ({SIZE})": lambda at, a, b: cures.joining(
        _along(at, a), _along(at, b), int(at), NUMPY
    ),
    r"all the input arrays must have same number of dimensions": _without_sizes(
        "Joined arrays must be all flat or all tables.",
        f"If this adds the column of ones, write `{NUMPY.add_ones}`.",
    ),
    rf"cannot reshape array of size ({SIZE}) into shape {TUPLE}": (
        lambda size, target: cures.reshaping((int(size),), _shape(target), NUMPY)
    ),
    # Octave
    r"(?:(operator \S{1,2}|product|quotient|mx_el_[a-z]{2,3}|=): )?(?:nonconformant arguments \()?"
    rf"op1 is {CROSSED}, op2 is {CROSSED}\)?": _nonconformant,
    rf"(horizontal|vertical) dimensions mismatch \({CROSSED} vs {CROSSED}\)": (
        lambda way, a, b: cures.joining(_shape(a), _shape(b), int(way == "vertical"), OCTAVE)
    ),
    rf"can't reshape {CROSSED} array to {CROSSED} array": (
        lambda a, b: cures.reshaping(_shape(a), _shape(b), OCTAVE)
    ),
    r"only square matrix arguments are permitted|A must be a square matrix"
    r"|Incorrect dimensions for raising a matrix to a power": _without_sizes(
        "A matrix power needs a square matrix.", "To square each entry, write `.^ 2`."
    ),
    # MATLAB
    rf"size of the left side is {CROSSED} and the size of the right side is {CROSSED}": (
        lambda place, value: cures.assignment(_shape(place), _shape(value), OCTAVE)
    ),
    r"Incorrect dimensions for matrix multiplication|Inner matrix dimensions must agree": (
        _without_sizes(
            "A matrix product needs as many columns on the left as rows on the right.",
            "Print `size(A)` for each. Look for a missing column of ones, a missing transpose, "
            "or `*` where you meant `.*`.",
        )
    ),
    r"Matrix dimensions must agree|Arrays have incompatible sizes": _without_sizes(
        "Entry by entry, each pair of sizes must be equal, or one of them 1.",
        "Print `size(A)` for each. Look for a bias column in only one, a missing transpose, "
        "or `.*` where you meant `*`.",
    ),
    r"Dimensions of (?:arrays|matrices) being concatenated are not consistent": _without_sizes(
        "Joined arrays must be equally long where they meet.",
        f"If this adds the column of ones, write `{OCTAVE.add_ones}`.",
    ),
    r"[Nn]umber of elements must not change": _without_sizes(
        "Reshaping keeps every entry.", "Each Theta has a column for the bias: count it too."
    ),
}
