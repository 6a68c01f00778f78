"""The picture that leads /one_vs_all."""

from functools import lru_cache

import core
from core.one_vs_all import LAMBDA_STOPS
from core.plots import by_lambda, panels, progress

from ..server.entry import Entry
from ..widgets import models


@lru_cache(2 * len(LAMBDA_STOPS))  # every visitor at a stop of the slider sees the same
def of(entry: Entry[core.Network], lam: float) -> str:
    assert entry.fit
    if not LAMBDA_STOPS[0] <= lam <= LAMBDA_STOPS[-1]:
        note = "this model is off the chart"
    elif entry.fit.converged:
        note = "the dots are this model"
    else:
        note = "the dots fall short of the optimum"
    dots = {"Training": entry.score("course").accuracy, "Test": entry.score("test").accuracy}
    curves = models.lambda_curve()
    return panels.row(
        panels.templates(
            entry.model.thetas[0],
            f"The weights at λ = {lam:g}",
            "ink on blue counts for the digit, and on orange against",
        ),
        by_lambda.accuracies(curves, lam, "Accuracy against λ, at the optimum", note, dots),
        progress.cost(entry.fit.costs, "Cost J, of all ten"),
    )
