"""Ways to compute a part nearly right, from which the table of mistakes is built."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ... import logistic
from ...arrays import Array, Labels, Matrix
from ...logistic import log_loss
from ...network import Network, unroll
from ...pixels import to_pictures, to_rows
from .cases import (
    LAYERS,
    LOGISTIC,
    NETWORK,
    RIGHT,
    Case,
    Part,
    cost,
    gradient,
    network_cost,
    network_gradient,
)

Values = Mapping[Part, Callable[[Case], ArrayLike]]


def penalty(
    penalised: Callable[[Matrix], Matrix], times: Callable[[Case], float] = lambda c: 1
) -> Values:
    """Costs and gradients whose penalty takes in other weights, or has another size."""

    def extra(c: Case) -> list[Matrix]:
        return [times(c) * c.lam / c.m * penalised(theta) for theta in c.thetas]

    def added_cost(c: Case) -> float:
        return float(unroll(extra(c)) @ unroll(c.thetas) / 2)

    return {
        Part.COST: lambda c: cost(no_lambda(c)) + added_cost(c),
        Part.GRADIENT: lambda c: gradient(no_lambda(c)) + extra(c)[0],
        Part.NETWORK_COST: lambda c: network_cost(no_lambda(c)) + added_cost(c),
        Part.NETWORK_GRADIENT: lambda c: network_gradient(no_lambda(c)) + unroll(extra(c)),
    }


def no_lambda(case: Case) -> Case:
    return replace(case, lam=0)


def from_column(first: int, filler: float = 0) -> Callable[[Matrix], Matrix]:
    return lambda theta: np.where(np.arange(theta.shape[-1]) < first, filler, theta)


def data_term(times: Callable[[Case], float]) -> Values:
    """Costs and gradients whose first term is the wrong size."""

    def value(part: Part) -> Callable[[Case], ArrayLike]:
        return lambda c: RIGHT[part](c) + (times(c) - 1) * RIGHT[part](no_lambda(c))

    return {part: value(part) for part in (*LOGISTIC, *NETWORK)}


def second_log_term(times: float) -> Values:
    """Costs in which the examples whose answer is no count for some other amount."""

    def change(c: Case, z: Matrix, y: Array) -> float:
        return float((times - 1) * log_loss(z, y)[y == 0].sum() / c.m)

    return {
        Part.COST: lambda c: cost(c) + change(c, c.z, c.y),
        Part.NETWORK_COST: lambda c: (
            network_cost(c) + change(c, Network(c.thetas).scores(c.X), c.Y)
        ),
    }


def layers(output: Callable[[Case], Matrix]) -> Values:
    return dict.fromkeys(LAYERS, output)


def changed(change: Callable[[Case], Case], *parts: Part) -> Values:
    """The right computation, on inputs that are not quite the ones given."""

    def value(part: Part) -> Callable[[Case], ArrayLike]:
        return lambda c: RIGHT[part](change(c))

    return {part: value(part) for part in parts}


def hidden_layer(with_bias: Callable[[Matrix], Matrix]) -> Values:
    """Networks that get from z⁽²⁾ to [1, a⁽²⁾] some other way."""

    def output(c: Case) -> Matrix:
        return with_bias(c.z) @ c.thetas[1].T

    return {
        Part.NETWORK_PREDICTION: lambda c: output(c).argmax(axis=1) + 1,
        Part.NETWORK_COST: lambda c: (
            log_loss(output(c), c.Y).sum() / c.m + network_cost(c) - network_cost(no_lambda(c))
        ),
    }


def hidden_slope(slope: Callable[[Matrix], Matrix | float]) -> Values:
    """Backpropagation with something else in place of g'(z⁽²⁾)."""

    def gradients(c: Case) -> Matrix:
        X, hidden, output = Network(c.thetas).activations(c.X)
        delta = (output - c.Y) @ c.thetas[1][:, 1:] * slope(c.z)
        first = logistic.gradient(c.theta, X, delta, c.lam)
        return unroll([first, logistic.gradient(c.thetas[1], hidden, output - c.Y, c.lam)])

    return {Part.NETWORK_GRADIENT: gradients}


def predictions(labels: Callable[[Case], Labels]) -> Values:
    return {Part.PREDICTION: labels, Part.NETWORK_PREDICTION: labels}


def with_thetas(change: Callable[[Matrix], Matrix]) -> Callable[[Case], Case]:
    return lambda c: replace(c, thetas=tuple(map(change, c.thetas)))


def by_rows(c: Case) -> Case:
    return replace(c, X=to_rows(to_pictures(c.X).mT))
