"""Play, pause, step and scrub through frames. Once they are sent, it asks the server nothing."""

from collections.abc import Sequence

from core.arrays import Vector
from core.plots.film import Film

from . import assets

FRAME_MILLISECONDS = 220


def show(
    frames: Sequence[str],
    labels: Sequence[str],
    key: str,
    still: str = "",
    milliseconds: int = FRAME_MILLISECONDS,
) -> None:
    data = {"frames": frames, "labels": labels, "still": still, "milliseconds": milliseconds}
    assets.script("player", data, f"player_{key}")


def show_film(shot: Film, key: str, x: Vector | None = None, name: str = "") -> None:
    show(shot.frames(x, name), shot.labels, key, shot.still)
