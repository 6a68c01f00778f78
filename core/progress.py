"""How long work tells whoever is waiting how far it has got."""

from collections.abc import Callable

Progress = Callable[[float], object]  # told the share done, now and then; may raise to stop


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody is following."""
