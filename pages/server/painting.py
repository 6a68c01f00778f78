"""What a live picture is told, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .sketch import Sketch, Strokes


@dataclass(frozen=True)
class Touch:
    sketch: Sketch = field(default_factory=Sketch)
    pad_used: bool = False  # since the page was opened
    pen_down: bool = False
    pick: str = ""  # the part of the picture that was tapped
    drag: tuple[str, float, float] | None = None  # which handle, and how far across and down it
    narrow: bool = False
    at_rest: bool = False  # only the frame that it ends on is wanted

    @classmethod
    def read(
        cls, asked: Mapping[str, Any], sketch_of: Callable[[Strokes | None], Sketch]
    ) -> "Touch":
        strokes = drag = None
        if "strokes" in asked:
            strokes = [[[float(x), float(y)] for x, y in stroke] for stroke in asked["strokes"]]
        if asked.get("drag"):
            name, across, down = asked["drag"]
            drag = str(name), min(1, max(0, float(across))), min(1, max(0, float(down)))
        return cls(
            sketch_of(strokes),
            strokes is not None,
            bool(asked.get("down")),
            str(asked.get("pick", "")),
            drag,
            bool(asked.get("narrow")),
        )


@dataclass(frozen=True)
class Frame:
    markup: str
    ghost: str = ""  # drawn over the pad
    hold: int = 0  # milliseconds until the next frame. They loop unless the last has none


Painter = Callable[[Touch], Sequence[Frame]]
