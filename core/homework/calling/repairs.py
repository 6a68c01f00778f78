"""Right versions of a learner's wrong helpers, so that the code that calls them is not blamed."""

import inspect
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from ...logistic import cost_and_gradient
from ..identifying.candidates import Candidate
from ..identifying.roles import Role
from ..loading.names import HELPERS
from ..reference.cases import LOGISTIC, Part


def repair(candidate: Candidate) -> Callable[..., Any] | None:
    if candidate.part is Part.SIGMOID:
        return HELPERS["sigmoid"]
    if candidate.part is Part.SIGMOID_GRADIENT:
        return HELPERS["sigmoidGradient"]
    roles = candidate.guesses[0] if len(candidate.guesses) == 1 else {}
    needed = {Role.THETA, Role.X, Role.Y, Role.LAMBDA}
    if candidate.part not in LOGISTIC or set(roles.values()) - {Role.EXAMPLES} != needed:
        return None
    function = candidate.function.value

    def right(*given: Any, **named: Any) -> Any:
        bound = inspect.signature(function).bind(*given, **named)
        bound.apply_defaults()
        passed = {role: np.asarray(bound.arguments[name], float) for name, role in roles.items()}
        theta, X = passed[Role.THETA].ravel(), passed[Role.X]
        features = X[:, X.shape[1] + 1 - len(theta) :]  # without its ones, if it has them
        cost, gradient = cost_and_gradient(
            theta, features, passed[Role.Y].ravel(), float(passed[Role.LAMBDA])
        )
        gradient = gradient.reshape(passed[Role.THETA].shape)
        try:
            theirs = function(*deepcopy(given), **deepcopy(named))
            is_pair = isinstance(theirs, tuple)
        except Exception:
            is_pair = candidate.body.returns_several
        if is_pair:
            return cost, gradient
        return cost if candidate.part is Part.COST else gradient

    return right
