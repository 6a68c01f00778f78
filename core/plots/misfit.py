"""Two arrays that do not fit, side by side, with the sizes at fault picked out."""

import math

import numpy as np

from ..homework.shapes.clash import Clash, Shape, size_text
from . import svg

WIDTH, HEIGHT = 340, 125
MIDDLE = 72  # the height at which the arrays are centred, below their counts of columns
LONGEST = 92  # the side of an array of 5,000 or more
ROW_COUNT = 42  # the room for it, left of an array


def draw(clash: Clash) -> str:
    left, right = clash.shapes
    return svg.document(
        WIDTH,
        HEIGHT,
        clash.problem,
        *_array(left, clash.at_fault[0], 0.21 * WIDTH),
        svg.text(WIDTH / 2 - 3, MIDDLE, clash.sign, "large" if len(clash.sign) < 3 else "faint"),
        *_array(right, clash.at_fault[1], 0.78 * WIDTH),
    )


def _array(shape: Shape, at_fault: tuple[int, ...], centre: float) -> list[str]:
    is_flat = len(shape) == 1
    width, height = _side(shape[-1]), _side(1 if is_flat else shape[0])
    left, top = centre - (width - ROW_COUNT) / 2, MIDDLE - height / 2
    parts = [svg.rect(left, top, width, height, "card edged", rx=2)]
    across, down = "", "end"
    if -1 in at_fault:
        across += "against bold"
        parts.append(svg.line(np.array([(left, top), (left + width, top)]), "curve against"))
    if -2 in at_fault and not is_flat:
        down += " against bold"
        parts.append(svg.line(np.array([(left, top), (left, top + height)]), "curve against"))
    parts.append(svg.text(left + width / 2, top - 13, size_text(shape[-1]), across))
    parts.append(svg.text(left - 7, MIDDLE, "flat" if is_flat else size_text(shape[0]), down))
    return parts


def _side(size: int | None) -> float:
    """On a logarithmic scale, so that 1 and 5,000 both show."""
    if size is None:
        return LONGEST / 2
    return 8 + (LONGEST - 8) * min(math.log(max(size, 1), 5000), 1)
