"""A shape error explained in plain text, for a report."""

from .clash import Clash, Shape, size_text
from .messages import recognise


def explain(message: str) -> str | None:
    """The last shape error in a message or traceback, in plain ASCII. None if it has none."""
    clash = recognise(message)
    if clash is None:
        return None
    drawing = _drawn(clash) if clash.is_drawable else []
    lines = [clash.problem, *drawing, clash.legend, *clash.cures]
    return "\n".join(line for line in lines if line).replace("`", "")


def _drawn(clash: Clash) -> list[str]:
    left, right = (_box(shape) for shape in clash.shapes)
    signs = [" " * len(clash.sign)] * len(left)
    signs[2] = clash.sign
    return [f"  {a}  {sign}  {b}".rstrip() for a, sign, b in zip(left, signs, right, strict=True)]


def _box(shape: Shape) -> list[str]:
    """Four lines of one length: the columns are counted above, and the rows at the left."""
    rows = size_text(shape[0]) if len(shape) == 2 else "flat"
    inside = 1 if shape[-1] == 1 else 12
    margin, edge = " " * len(rows), f"+{'-' * inside}+"
    return [
        f"{margin} {size_text(shape[-1]):^{inside + 2}}",
        f"{margin} {edge}",
        f"{rows} |{' ' * inside}|",
        f"{margin} {edge}",
    ]
