"""Whether a network's training has come to rest, and whether it has anything to show for it."""

import numpy as np

from ..arrays import Matrix
from ..backprop import Thetas
from ..network import Network, unroll

SETTLED = 0.02  # training has converged if its last iteration changed J by less than this share
FLAT = 0.05  # and the gradient is no longer than this; the course's ends near 0.005


def has_settled(costs: list[float]) -> bool:
    return len(costs) > 2 and abs(costs[-2] - costs[-1]) < SETTLED * costs[-1]


def is_flat(gradients: Thetas, span: float, penalty: float) -> bool:
    """Tiny inputs have tiny gradients however far there is to go, so theirs are scaled up."""
    scale = min(1, span + penalty**0.5)
    length = np.linalg.norm(unroll(gradients))
    return bool(length < FLAT and np.linalg.norm(gradients[0][:, 1:]) <= FLAT * scale)


def has_one_answer(network: Network, X: Matrix) -> bool:
    """As when λ has flattened the weights, or no ReLU of some layer fires any more."""
    return len(set(network.predict(X).tolist())) == 1
