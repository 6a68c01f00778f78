"""A visitor's own network. It trains in the background, whether or not they stay to watch."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import core
from core.digits import VALIDATION, training_sample

from .entry import Entry
from .jobs import QUICK, SLOW, TRAINING, Job, Lane

ALL_EXAMPLES = 60_000
WATCHED = 2_000  # digits behind each point of a curve
SMALL_SET = 10_000  # as floats, so few that several may be unpacked at once
WORK_A_SECOND = 5e6  # examples × iterations × hidden units


@dataclass(frozen=True)
class Settings:
    hidden: int
    lam: float
    iterations: int
    seed: int
    examples: int

    @property
    def has_validation_set(self) -> bool:
        return self.examples <= ALL_EXAMPLES - len(VALIDATION)

    @property
    def lane(self) -> Lane:
        if self.examples > SMALL_SET:
            return TRAINING
        return QUICK if self.examples * self.iterations * self.hidden < WORK_A_SECOND else SLOW


class Training:
    def __init__(self, settings: Settings, keep: Callable[[Entry[core.Network]], None]) -> None:
        self.settings, self._keep = settings, keep
        self.costs: list[float] = []
        self.curves: dict[str, list[float]] = {}
        self.stopped = False
        self.entry: Entry[core.Network] | None = None
        self.job = Job[None](settings.lane, self._train, is_wanted=lambda: True)

    @property
    def is_running(self) -> bool:
        return not self.job.future.done()

    @property
    def was_cut_short(self) -> bool:
        return len(self.costs) < self.settings.iterations

    def keep(self) -> None:
        """Makes it the visitor's network, in place of any that they trained before."""
        if self.entry:
            self._keep(self.entry)

    def stop(self) -> None:
        self.stopped = True
        self.job.cancel_if_waiting()

    def _train(self, job: Job[None]) -> None:
        settings = self.settings
        sample = training_sample(settings.examples)
        X, y = sample.rows(np.float32), sample.labels
        unseen = "validation" if settings.has_validation_set else "test"
        watched = {
            "Training": sample[np.arange(min(WATCHED, len(sample)))].unpacked(),
            unseen.title(): core.load_digits(unseen)[np.arange(WATCHED)].unpacked(),
        }
        del sample  # its bytes are not needed while training runs
        self.costs, self.curves = [], {name: [] for name in watched}

        def watch(network: core.Network, cost: float) -> bool:
            for name, digits in watched.items():
                self.curves[name].append(core.evaluate(network, digits).accuracy)
            self.costs.append(cost)
            job.report(len(self.costs) / settings.iterations)
            return self.stopped

        fit = core.train_network(
            X, y, settings.hidden, settings.lam, settings.seed, settings.iterations, watch
        )
        length = f"{settings.iterations} iterations"
        if self.was_cut_short:
            length = f"stopped at {len(fit.costs)} of {length}"
        origin = (
            f"Your {fit.model}: {length} on {settings.examples:,} digits, λ = {settings.lam:g}."
        )
        self.entry = Entry("trained", "Your network", fit.model, origin, fit)
        if not self.was_cut_short:
            self.keep()
