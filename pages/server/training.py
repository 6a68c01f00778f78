"""A visitor's own network. It trains in the background, whether or not they stay to watch."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from math import prod

import numpy as np

import core
from core.arrays import Labels, Matrix
from core.digits import VALIDATION, training_sample
from core.experiments import runs
from core.pixels import FEATURES
from core.plots.film import Film
from core.plots.overlay import Trace
from core.solvers.convergence import has_one_answer
from core.solvers.minibatch import ITERATIONS

from . import experiments, films
from .entry import BYTES_PER_MODEL, Entry
from .jobs import QUICK, SLOW, TRAINING, Job, Lane

ALL_EXAMPLES = 60_000
WATCHED = 2_000  # digits behind each point of a curve
SMALL_SET = 10_000  # as floats, so few that several may be unpacked at once
WORK_A_SECOND = 2e9  # examples × iterations × weights into hidden units
ACTIVATION_NAMES = {"sigmoid": "Sigmoid", "relu": "ReLU"}


@dataclass(frozen=True)
class Settings:
    hidden: tuple[int, ...] = (25,)
    lam: float = 1.0
    iterations: int = ITERATIONS
    seed: int = 0
    examples: int = 5_000
    activation: str = "sigmoid"

    @property
    def in_words(self) -> tuple[str, ...]:
        return (
            f"{'-'.join(map(str, self.hidden))} units",
            ACTIVATION_NAMES[self.activation],
            f"λ = {self.lam:g}",
            f"{self.examples:,} digits",
            f"{self.iterations} iterations",
            f"seed {self.seed}",
        )

    @property
    def has_validation_set(self) -> bool:
        return self.examples <= ALL_EXAMPLES - len(VALIDATION)

    @property
    def lane(self) -> Lane:
        if self.examples > SMALL_SET:
            return TRAINING
        weights = sum(map(prod, pairwise((FEATURES, *self.hidden))))
        return QUICK if self.examples * self.iterations * weights < WORK_A_SECOND else SLOW

    def train(
        self, X: Matrix, y: Labels, stop: Callable[[core.Network, float], bool]
    ) -> core.Fit[core.Network]:
        return core.train_network(
            X, y, self.hidden, self.lam, self.seed, self.iterations, stop, self.activation
        )


class Recording:
    """Keeps enough of a run to replay it, wherever it ends."""

    def __init__(self, X: Matrix, y: Labels, settings: Settings) -> None:
        self._kept = runs.kept_steps(settings.iterations)
        self._moments = [
            runs.untrained(X, y, settings.hidden, settings.lam, settings.seed, settings.activation)
        ]

    def add(self, network: core.Network, cost: float) -> bool:
        """As `train_network`'s `stop`, it never stops it."""
        step = self._moments[-1].step
        if step not in self._kept:
            self._moments.pop()
        self._moments.append(runs.Moment(step + 1, network, cost))
        return False

    def film(self) -> Film:
        shot = films.of(tuple(self._moments), "Iteration")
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
    def __init__(
        self, settings: Settings, use: Callable[["Training"], None], number: int, colour: int
    ) -> None:
        self.settings, self._use = settings, use
        self.name, self.colour = f"Run {number}", colour
        self.was_used = self.has_one_answer = False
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
        if not (self.film and self.latest):
            return 0
        weights = sum(theta.nbytes for theta in self.latest.thetas)
        frames = sum(len(part) for scene in self.film.scenes for part in scene)
        return BYTES_PER_MODEL + weights + len(self.film.still) + frames

    @property
    def trace(self) -> Trace | None:
        """Its curves so far."""
        if not (done := len(self.costs)):
            return None
        own, new = (curve[:done] for curve in self.curves.values())
        remark = f"stopped at {done}" if self.stopped and self.was_cut_short else ""
        return Trace(self.name, self.colour, self.settings.in_words, own, new, remark)

    def use(self) -> None:
        """Makes it the visitor's network, in place of any that they trained before."""
        if self.entry:
            self.was_used = True
            self._use(self)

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
        self.has_one_answer = has_one_answer(fit.model, watched["Training"].X)
        length = f"{settings.iterations} iterations"
        if self.was_cut_short:
            length = f"stopped at {len(fit.costs)} of {length}"
        origin = (
            f"Your {fit.model}: {length} on {settings.examples:,} digits, λ = {settings.lam:g}."
        )
        self.entry = Entry("trained", "Your network", fit.model, origin, fit)
        if not self.was_cut_short:
            self.use()
