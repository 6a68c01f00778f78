"""Training the network, a small batch of examples at a time."""

import time
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..activations import check_names, usual_output
from ..arrays import Labels, as_count, as_hidden, as_lambda, as_training_set, check_function
from ..backprop import Thetas
from ..model import Fit
from ..network import Network
from ..threads import one_blas_thread
from .adam import Adam
from .convergence import has_settled, is_flat
from .examples import Examples
from .schedule import peak_rate, share_of_peak
from .start import first_weights

ITERATIONS = 30  # enough for the course's network to settle
BATCH = 150  # examples a step: fewer make noisier steps, and more make too few of them
MIN_BATCHES = 10  # so that a small set still gets several steps an iteration
LAMBDA = 1.0  # the course's
RELU_LAMBDA = 6.0  # ReLUs need no large weights, so overfit sooner; chosen on the validation set
MAX_WEIGHTS = 50_000_000  # Adam's arrays then pass a gigabyte
MAX_LAMBDA = 1e15  # the weights are zero by now, and a larger penalty would overflow float32


def train_network(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int | Sequence[int] = 25,
    lam: float | Literal["usual"] = "usual",
    seed: int = 0,
    iterations: int = ITERATIONS,
    stop: Callable[[Network, float], bool] | None = None,
    activation: str = "sigmoid",
) -> Fit[Network]:
    """Descend from random weights, a small batch of examples at a time.

    `hidden` is the units of one layer, or of each of up to three. With "relu" for `activation`,
    the outputs are a softmax, and the usual λ is 6 in place of 1.

    An iteration is one pass over all the examples, and its cost the mean over its batches.
    `stop` is shown the network and the cost after each, and ends training by returning True.
    """
    started = time.perf_counter()
    X, y = as_training_set(X, y)
    check_names(activation)
    if isinstance(lam, str) and lam == "usual":
        lam = RELU_LAMBDA if activation == "relu" else LAMBDA
    lam, seed = min(as_lambda(lam), MAX_LAMBDA), as_count(seed, "seed", least=0)
    layers = as_hidden(hidden, X.shape[1], MAX_WEIGHTS)
    iterations = as_count(iterations, "iterations")
    if stop is not None:
        check_function(stop, "stop")
    examples, rng, m = Examples(X, y), np.random.default_rng(seed), len(X)
    start = first_weights(examples, layers, activation, rng)
    adam = Adam(start, [examples.weight_units] + [1.0] * len(layers))
    batches = min(m, max(m // BATCH, MIN_BATCHES))
    peak = peak_rate(m, layers, lam, activation)

    def learn_from(batch: Labels) -> float:
        """Takes one step, and returns the batch's part of the cost."""
        cost, gradients = examples.of_batch(batch, adam.thetas, lam, activation)
        adam.step(gradients, peak * share_of_peak(adam.t, iterations * batches))
        return cost * (len(batch) / m)

    costs: list[float] = []
    stopped = False
    while len(costs) < iterations and not stopped:
        with one_blas_thread():
            costs.append(sum(map(learn_from, np.array_split(rng.permutation(m), batches))))
        if stop is not None:
            stopped = stop(as_network(examples, adam.thetas, activation), costs[-1])
    converged = not stopped and has_settled(costs)
    if converged:  # shrinking steps settle J wherever it is, so ask the true gradient too
        with one_blas_thread():
            _, gradients = examples.of_all(adam.thetas, lam, activation)
        converged = is_flat(gradients, examples.spans.max(), lam / m)
    network = as_network(examples, adam.thetas, activation)
    return Fit(network, converged, np.array(costs), time.perf_counter() - started)


def as_network(examples: Examples, thetas: Thetas, activation: str) -> Network:
    """From the weights that training works on."""
    return Network(examples.uncentred(thetas), activation, usual_output(activation))
