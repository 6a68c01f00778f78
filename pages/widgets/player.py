"""Play, pause, step and scrub through frames. Once they are sent, it asks the server nothing."""

from collections.abc import Sequence

from core.arrays import Vector
from core.experiments import runs
from core.plots.film import Film, film

from ..server import experiments, sets
from ..server.jobs import Job
from . import assets

WATCHED = 1_000  # test digits behind each frame's accuracy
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


def film_of(run: runs.Run, unit: str = "Step") -> Film:
    return film(run, sets.digits("test")[:WATCHED], unit)


def descent(lam: float, rate: float) -> Job[Film]:
    """One-vs-all learning the course's digits by gradient descent."""
    return experiments.run(_descent, lam, rate)


def _descent(lam: float, rate: float) -> Film:
    return film_of(runs.descent(sets.digits("course"), lam, rate))
