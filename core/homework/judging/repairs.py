"""Right versions of a learner's wrong helpers, so that the code that calls them is not blamed."""

import inspect
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from ...logistic import cost_and_gradient, sigmoid
from ..reference.cases import LOGISTIC, Part
from .roles import Role, Roles


def repair(part: Part, roles: Roles) -> Callable[..., Any] | None:
    """Takes the learner's function and its arguments, and answers as it should have."""

    def right_sigmoid(_: Any, *given: Any, **named: Any) -> Any:
        return sigmoid([*given, *named.values()][0])

    def right_cost_and_gradient(function: Any, *given: Any, **named: Any) -> Any:
        bound = inspect.signature(function).bind(*given, **named)
        bound.apply_defaults()
        passed = {role: np.asarray(bound.arguments[name], float) for name, role in roles.items()}
        theta, X = passed[Role.THETA].ravel(), passed[Role.X]
        features = X[:, X.shape[1] + 1 - len(theta) :]  # without its ones, if it has them
        cost, gradient = cost_and_gradient(
            theta, features, passed[Role.Y].ravel(), float(passed[Role.LAMBDA])
        )

        def corrected(value: Any) -> Any:
            return gradient.reshape(np.shape(value)) if np.size(value) == len(theta) else cost

        theirs = function(*deepcopy(given), **deepcopy(named))
        return (
            tuple(map(corrected, theirs)) if isinstance(theirs, tuple | list) else corrected(theirs)
        )

    if part is Part.SIGMOID:
        return right_sigmoid
    is_logistic = part in LOGISTIC and {Role.LAMBDA, Role.BIAS} & set(roles.values()) == {
        Role.LAMBDA
    }
    return right_cost_and_gradient if is_logistic else None
