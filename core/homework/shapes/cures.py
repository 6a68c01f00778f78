"""For each operation: why two shapes do not fit it, and the changes after which they would."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import zip_longest

from .clash import Clash, Shape, size_text

LAYER_WIDTHS = (400, 25)  # of the layers that are given a column of ones


@dataclass(frozen=True)
class Dialect:
    """How a language writes what the cures speak of."""

    product: str
    each: str
    transpose: str
    add_ones: str
    drop_bias: str
    show_shape: str
    shape: Callable[[list[str]], str]

    def written(self, shape: Shape) -> str:
        return self.shape([size_text(size) for size in shape])


NUMPY = Dialect(
    "@",
    "np.multiply",
    ".T",
    "np.column_stack([np.ones(len(A)), A])",
    "A[:, 1:]",
    "A.shape",
    lambda sizes: f"({sizes[0]},)" if len(sizes) == 1 else f"({', '.join(sizes)})",
)
OCTAVE = Dialect("*", ".*", "'", "[ones(size(A, 1), 1) A]", "A(:, 2:end)", "size(A)", "x".join)


def product(left: Shape, right: Shape, say: Dialect) -> Clash | None:
    if not (0 < len(left) <= 2 and 0 < len(right) <= 2) or left[-1] == right[0]:
        return None
    columns, rows = left[-1] or 0, right[0] or 0
    problem = (
        "A matrix product needs as many columns on the left as rows on the right. "
        f"Here they are {columns} and {rows}."
    )
    bias = _bias_cures(columns, rows, say)
    if bias and _is_layer_width(columns, rows):
        cures = bias
    elif None in left + right:
        transpose = (
            f"One of them may need transposing (`{say.transpose}`), or the two swapping. "
            f"The message gives only these two sizes, so print `{say.show_shape}` for each."
        )
        cures = [*bias, transpose]
    else:
        cures = _rearrangements(left, right, say) + bias
        if not cures and len(right) == 2 and (bias := _bias_cures(columns, right[1] or 0, say)):
            cures = [
                f"Two things may be wrong. Transpose the right one (`{say.transpose}`).",
                *bias,
            ]
    return Clash(problem, tuple(cures), (left, right), say.product, ((-1,), (-len(right),)))


def _is_layer_width(*sizes: int) -> bool:
    return min(sizes) in LAYER_WIDTHS or min(sizes) - 1 in LAYER_WIDTHS


def _bias_cures(columns: int, rows: int, say: Dialect) -> list[str]:
    """For a product whose inner sizes are one apart."""
    if abs(columns - rows) != 1:
        return []
    short, long = ("left", "right") if columns < rows else ("right", "left")
    if min(columns, rows) - 1 in LAYER_WIDTHS:
        return [f"The {long} one has one too many: the bias was probably added twice."]
    return [
        f"The {short} one is one short. If it holds examples or activations, it probably lacks "
        f"the column of ones: `{say.add_ones}`. If it holds weights, it lacks the bias."
    ]


def _rearrangements(left: Shape, right: Shape, say: Dialect) -> list[str]:
    """Each small change after which the product would work, and what it would then give."""
    cures = []
    if left == right:
        cures.append(f"The shapes are equal. To multiply entry by entry, use `{say.each}`.")
    changes = {
        f"Transposing the left one (`{say.transpose}`)": (left[::-1], right),
        f"Transposing the right one (`{say.transpose}`)": (left, right[::-1]),
        "Swapping the two": (right, left),
    }
    for change, (first, second) in changes.items():
        if first[-1] == second[0]:
            cures.append(f"{change} would fit, and give {say.written(first[:-1] + second[1:])}.")
    return cures


def entry_by_entry(left: Shape, right: Shape, say: Dialect, sign: str = "and") -> Clash | None:
    pairs = zip(reversed(left), reversed(right), strict=False)
    axes = tuple(-1 - at for at, pair in enumerate(pairs) if len({*pair, 1}) == 3)
    if not axes:
        return None
    problem = (
        "Entry by entry, each pair of sizes must be equal, or one of them 1. "
        f"Here the shapes are {say.written(left)} and {say.written(right)}."
    )
    cures = _near_misses(left, right, say)
    if sign in ("and", OCTAVE.each) and max(len(left), len(right)) == 2:
        meant = f"If you meant a matrix product, write `{say.product}`"
        if left[-1] == right[0]:
            cures.append(f"{meant}: it would give {say.written(left[:-1] + right[1:])}.")
        elif not cures and (changes := _rearrangements(left, right, say)):
            cures = [f"{meant}, with one more change.", *changes]
    if {len(left), len(right)} == {1, 2} and left[:1] == right[:1]:
        cures.append("NumPy lays a flat vector along the rows. To stand it up, use `v[:, None]`.")
    return Clash(problem, tuple(cures), (left, right), sign, (axes, axes))


def _near_misses(left: Shape, right: Shape, say: Dialect) -> list[str]:
    """For two arrays that should have the same shape."""
    if left == right[::-1]:
        return [f"One is the other's transpose. Transposing either (`{say.transpose}`) would fit."]
    gaps = [abs((a or 0) - (b or 0)) for a, b in zip(left, right, strict=False)]
    if len(left) != len(right) or sum(gaps) != 1:
        return []
    if len(left) == 2 and gaps[1]:
        return [
            "One has a column more, which may be the bias's. Drop it there, as in "
            f"`{say.drop_bias}`, or give the other that column too."
        ]
    return [
        "One is longer by one, which may be the bias. Leave it out of both, or keep it in both; "
        "a penalty has 0 in its place."
    ]


def assignment(place: Shape, value: Shape, say: Dialect) -> Clash:
    problem = f"A value of shape {say.written(value)} does not fit a place of {say.written(place)}."
    cures = _near_misses(place, value, say)
    if say is NUMPY and not cures and _entries(place) == _entries(value):
        cures = [f"The number of entries is right, so `.reshape{say.written(place)}` would fit."]
    elif len(value) == 2 and value[0] == value[1] == _entries(place):
        cures = [
            "A column met a row or a flat vector, and together they made a square table. "
            "Give both the same shape first."
        ]
    return Clash(problem, tuple(cures), (place, value), "=", _unequal_axes(place, value))


def _unequal_axes(left: Shape, right: Shape) -> tuple[tuple[int, ...], ...]:
    pairs = zip_longest(reversed(left), reversed(right))
    axes = tuple(-1 - at for at, (a, b) in enumerate(pairs) if a != b)
    return axes, axes


def joining(first: Shape, second: Shape, axis: int, say: Dialect) -> Clash | None:
    """`axis` is the one along which they must agree: 0 when they are set side by side."""
    if len(first) != 2 or len(second) != 2 or axis > 1 or first[axis] == second[axis]:
        return None
    how, lines, sign = [("side by side", "rows", "beside"), ("in a stack", "columns", "above")][
        axis
    ]
    problem = (
        f"Arrays joined {how} need the same number of {lines}. "
        f"Here they have {first[axis]} and {second[axis]}."
    )
    cures = []
    if first[1 - axis] is not None and first[1 - axis] == second[1 - axis]:
        mark = "a semicolon" if axis == 0 else "a comma"
        cures.append(f"They would fit the other way, with {mark} between them.")
    elif second[axis] == first[1 - axis] or first[axis] == second[1 - axis]:
        cures.append(f"Transposing one of them (`{say.transpose}`) would fit.")
    if 1 in first + second:
        cures.append(f"If this adds the column of ones, write `{say.add_ones}`.")
    return Clash(problem, tuple(cures), (first, second), sign, ((axis - 2,), (axis - 2,)))


def reshaping(source: Shape, target: Shape, say: Dialect) -> Clash:
    have, want = _entries(source), _entries(target)
    problem = f"Reshaping keeps every entry. There are {have}, and {say.written(target)} "
    problem += f"needs a multiple of {want}." if None in target else f"needs {want}."
    cures = []
    if len(target) == 2 and target[0] and target[1]:
        rows, columns = target[0], target[1]
        if have == rows * (columns + 1):
            fitting = say.written((rows, columns + 1))
            cures.append(f"{fitting} would fit: the bias's column may not have been counted.")
        elif have == 10285 and want in (10025, 260):
            cures.append("That may be both Thetas. Theta1 is the first 10025, and Theta2 the rest.")
        elif have == want + 1 and rows == columns:
            cures.append("There is one too many. To see weights as a picture, leave out the bias.")
        elif abs(have - want) == 1:
            cures.append("It is one out. If it is a slice, check where that starts and ends.")
    return Clash(problem, tuple(cures), (source, target), "to")


def _entries(shape: Shape) -> int:
    return math.prod(size for size in shape if size is not None)


def unnamed(left: Shape, right: Shape) -> Clash | None:
    """Octave's two shapes, without the start of the line that says what was done with them."""
    as_product, each = product(left, right, OCTAVE), entry_by_entry(left, right, OCTAVE, "with")
    if as_product and each and as_product.cures and each.cures:
        cures = [f"If it is entry by entry: {cure}" for cure in each.cures]
        cures += [f"If it is a matrix product: {cure}" for cure in as_product.cures]
        return Clash("The operation is not named.", tuple(cures), (left, right), "?")
    clash = (
        as_product
        if as_product and not (each and each.cures)
        else entry_by_entry(left, right, OCTAVE)
    )
    doubt = "The operation is not named, so this is a guess at it."
    return clash and replace(clash, problem=f"{doubt} {clash.problem}")
