"""How large a step the network's training takes, and when."""

import math
from collections.abc import Sequence

RATE = 0.19  # for the course's network, digits and λ = 1; chosen on the validation set
RELU_RATE = 0.035  # a ReLU does not level off, and a long step can silence it for good
COURSE_EXAMPLES, COURSE_HIDDEN = 5_000, 25
WEAKEST_PENALTY = 0.1  # of the course's: below this the rate stops shrinking, or λ = 0 would stall
WARM_UP = 0.9  # the shortfall that each step keeps, since the first gradients say little
COOLING = 0.5  # the last share of the steps, which shrink so that the weights settle


def peak_rate(m: int, hidden: Sequence[int], lam: float, activation: str = "sigmoid") -> float:
    """Smaller steps for more units, and where a weaker penalty lets weights wander further."""
    penalty = min(max(lam * COURSE_EXAMPLES / m, WEAKEST_PENALTY), 1)
    rate = RELU_RATE if activation == "relu" else RATE
    return rate * math.sqrt(penalty * min(1, COURSE_HIDDEN / max(hidden)))


def share_of_peak(step: int, steps: int) -> float:
    """For a step counted from 0: it rises quickly to 1, stays there, and falls to nothing."""
    warming = 1 - WARM_UP ** (step + 1)
    cooling = min(1, (1 - step / steps) / COOLING) ** 2
    return warming * cooling
