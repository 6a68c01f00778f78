"""Two arrays that do not fit, and what their sizes mean in the exercise."""

from dataclasses import dataclass

Shape = tuple[int | None, ...]  # None is a size that the message does not give

MEANINGS = {
    5000: "examples",
    400: "pixels",
    401: "pixels and the bias",
    25: "hidden units",
    26: "hidden units and the bias",
    10: "classes",
    10025: "weights in Theta1",
    260: "weights in Theta2",
    10285: "weights in all",
}


@dataclass(frozen=True)
class Clash:
    """Two arrays that do not fit. Its words are ASCII, with code between backticks."""

    problem: str
    cures: tuple[str, ...]
    shapes: tuple[Shape, ...] = ()  # both, or none where the message gives no sizes
    sign: str = ""  # what stands between them
    at_fault: tuple[tuple[int, ...], ...] = ((), ())  # each one's axes, counted from the end
    quoted: str = ""  # the part of the message that says all this

    @property
    def is_drawable(self) -> bool:
        return bool(self.shapes) and all(len(shape) in (1, 2) for shape in self.shapes)

    @property
    def legend(self) -> str:
        sizes = dict.fromkeys(size for shape in self.shapes for size in shape)
        known = [f"{size} {MEANINGS[size]}" for size in sizes if size in MEANINGS]
        return f"The exercise has {'; '.join(known)}." if known else ""


def size_text(size: int | None) -> str:
    return "?" if size is None else str(size)
