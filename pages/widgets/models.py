"""The models that a page can show, waited for if they are still training."""

import core

from ..server import cache, visitors
from ..server.entry import Entry
from . import waiting


def one_vs_all(
    lam: float = cache.DEFAULT_LAMBDA, solver: str = "tuned", rate: float = 1.0
) -> Entry[core.Network]:
    return waiting.result(cache.one_vs_all(lam, solver, rate), "Training")


def lambda_curve() -> cache.Curve:
    return waiting.result(cache.lambda_curve(), "Training at every λ")


def every(lam: float = cache.DEFAULT_LAMBDA, quadratic: bool = False) -> list[Entry[core.Model]]:
    """The shared models, and then this visitor's."""
    entries: list[Entry[core.Model]] = [one_vs_all(lam), cache.network()]
    if quadratic:
        entries.append(waiting.result(cache.quadratic(), "Training on quadratic terms"))
    return [*entries, cache.convnet(), *visitors.mine().models.values()]
