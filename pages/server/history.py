"""A visitor's last few training runs."""

import threading
from collections.abc import Callable

import core

from .entry import Entry
from .training import Settings, Training

KEPT_RUNS = 3  # beside one that is running or was stopped: more curves could not be told apart


class History:
    def __init__(self) -> None:
        self.runs: tuple[Training, ...] = ()  # oldest first
        self.shown: Training | None = None  # in the player
        self._count = 0
        self._changing = threading.Lock()

    def start(self, settings: Settings, keep: Callable[[Entry[core.Network]], None]) -> None:
        """It takes the place of an unfinished run. A finished one goes only when this is used."""

        def use(run: Training) -> None:
            assert run.entry
            keep(run.entry)
            with self._changing:
                if sum(each.was_used for each in self.runs) > KEPT_RUNS:
                    oldest = next(each for each in self.runs if each is not run)
                    self.runs = tuple(each for each in self.runs if each is not oldest)

        with self._changing:
            kept = [run for run in self.runs if run.was_used]
            colour = min({*range(KEPT_RUNS + 1)} - {run.colour for run in kept})
            self._count += 1
            self.shown = Training(settings, use, self._count, colour)
            self.runs = (*kept, self.shown)

    @property
    def footprint(self) -> int:
        return sum(run.footprint for run in self.runs)
