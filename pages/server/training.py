"""A visitor's own network. It trains in the background, whether or not they stay to watch."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

import core
from core.arrays import Labels, Matrix
from core.digits import VALIDATION, training_sample
from core.experiments import runs
from core.plots.film import Film, film
from core.solvers.minibatch import ITERATIONS

from . import experiments, sets
from .entry import Entry
from .jobs import QUICK, SLOW, TRAINING, Job, Lane

ALL_EXAMPLES = 60_000
WATCHED = 2_000  # digits behind each point of a curve
FILMED = 1_000  # test digits behind each frame of the replay
SMALL_SET = 10_000  # as floats, so few that several may be unpacked at once
WORK_A_SECOND = 5e6  # examples × iterations × hidden units


@dataclass(frozen=True)
class Settings:
    hidden: int = 25
    lam: float = 1.0
    iterations: int = ITERATIONS
    seed: int = 0
    examples: int = 5_000

    @property
    def has_validation_set(self) -> bool:
        return self.examples <= ALL_EXAMPLES - len(VALIDATION)

    @property
    def lane(self) -> Lane:
        if self.examples > SMALL_SET:
            return TRAINING
        return QUICK if self.examples * self.iterations * self.hidden < WORK_A_SECOND else SLOW

    def train(
        self, X: Matrix, y: Labels, stop: Callable[[core.Network, float], bool]
    ) -> core.Fit[core.Network]:
        return core.train_network(X, y, self.hidden, self.lam, self.seed, self.iterations, stop)


class Recording:
    """Keeps enough of a run to replay it, wherever it ends."""

    def __init__(self, X: Matrix, y: Labels, settings: Settings) -> None:
        self._kept = runs.kept_steps(settings.iterations)
        self._moments = [runs.untrained(X, y, settings.hidden, settings.lam, settings.seed)]

    def add(self, network: core.Network, cost: float) -> bool:
        """As `train_network`'s `stop`, it never stops it."""
        step = self._moments[-1].step
        if step not in self._kept:
            self._moments.pop()
        self._moments.append(runs.Moment(step + 1, network, cost))
        return False

    def film(self) -> Film:
        shot = film(tuple(self._moments), sets.digits("test")[:FILMED], "Iteration")
        return replace(shot, models=())  # they would outweigh the pictures


def example_film() -> Job[Film]:
    """Of the default settings, shared by all visitors."""
    return experiments.run(_example_film)


def _example_film() -> Film:
    settings = Settings()
    sample = training_sample(settings.examples)
    X, y = sample.rows(np.float32), sample.labels
    recording = Recording(X, y, settings)
    settings.train(X, y, recording.add)
    return recording.film()


class Training:
    def __init__(self, settings: Settings, keep: Callable[[Entry[core.Network]], None]) -> None:
        self.settings, self._keep = settings, keep
        self.costs: list[float] = []
        self.curves: dict[str, list[float]] = {}
        self.stopped = False
        self.entry: Entry[core.Network] | None = None
        self.latest: core.Network | None = None
        self.film: Film | None = None
        self.job = Job[None](settings.lane, self._train, is_wanted=lambda: True)

    @property
    def is_running(self) -> bool:
        return not self.job.future.done()

    @property
    def was_cut_short(self) -> bool:
        return len(self.costs) < self.settings.iterations

    @property
    def footprint(self) -> int:
        if not self.film:
            return 0
        return len(self.film.still) + sum(len(part) for scene in self.film.scenes for part in scene)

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
        recording = Recording(X, y, settings)

        def watch(network: core.Network, cost: float) -> bool:
            for name, digits in watched.items():
                self.curves[name].append(core.evaluate(network, digits).accuracy)
            recording.add(network, cost)
            self.latest = network
            self.costs.append(cost)
            job.report(len(self.costs) / settings.iterations)
            return self.stopped

        fit = settings.train(X, y, watch)
        self.film = recording.film()
        length = f"{settings.iterations} iterations"
        if self.was_cut_short:
            length = f"stopped at {len(fit.costs)} of {length}"
        origin = (
            f"Your {fit.model}: {length} on {settings.examples:,} digits, λ = {settings.lam:g}."
        )
        self.entry = Entry("trained", "Your network", fit.model, origin, fit)
        if not self.was_cut_short:
            self.keep()
