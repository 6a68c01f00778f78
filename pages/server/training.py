"""A visitor's own network, training in the background."""

from dataclasses import dataclass, field

import numpy as np

import core
from core.digits import VALIDATION, training_sample

from . import visitor
from .cache import Entry
from .jobs import TRAINING, Job

ALL_EXAMPLES = 60_000
WATCHED = 2_000  # digits behind each point of a curve
GONE_SECONDS = 10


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


@dataclass
class Training:
    settings: Settings
    costs: list[float] = field(default_factory=list)
    curves: dict[str, list[float]] = field(default_factory=dict)
    stopped: bool = False
    job: Job[None] = field(init=False)

    def start(self, owner: visitor.Visitor) -> None:
        def is_wanted() -> bool:
            return owner.seconds_away() < GONE_SECONDS

        self.job = Job(TRAINING, lambda job: self._train(owner.belongings, job), is_wanted)

    @property
    def is_running(self) -> bool:
        return not self.job.future.done()

    def _train(self, belongings: visitor.Belongings, job: Job[None]) -> None:
        settings = self.settings
        sample = training_sample(settings.examples)
        X, y = sample.rows(np.float32), sample.labels
        watched = {"Training": sample[np.arange(min(WATCHED, len(sample)))]}
        del sample  # its bytes are not needed while training runs
        unseen = "validation" if settings.has_validation_set else "test"
        watched[unseen.title()] = core.load_digits(unseen)[np.arange(WATCHED)]
        watched = {name: digits.unpacked() for name, digits in watched.items()}
        self.curves = {name: [] for name in watched}

        def watch(network: core.Network, cost: float) -> bool:
            for name, digits in watched.items():
                self.curves[name].append(core.evaluate(network, digits).accuracy)
            self.costs.append(cost)
            job.progress = len(self.costs) / settings.iterations
            return self.stopped or job.is_unwanted()

        fit = core.train_network(
            X, y, settings.hidden, settings.lam, settings.seed, settings.iterations, watch
        )
        origin = (
            f"Your {fit.model}: {len(fit.costs)} iterations on {settings.examples:,} digits, "
            f"λ = {settings.lam:g}."
        )
        belongings.models["trained"] = Entry("Your network", fit.model, origin, fit)
