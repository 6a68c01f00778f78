"""Which of a learner's functions might do which part, and what each of its parameters is for."""

import inspect
import re
from collections.abc import Callable
from enum import Enum
from itertools import islice, product
from typing import Any

from ..reference.cases import Part

MAX_GUESSES = 24
SUFFIX = "(train|test|data|true|vec|mat|matrix|arr|(with)?bias|ones|onehot|flattened|in)"


class Role(Enum):
    """Each value matches the names that learners use, in lower case and without underscores."""

    THETA1 = r"(my|nn)?(theta|t|w|weights?)(1|one|hidden)"
    THETA2 = r"(my|nn)?(theta|t|w|weights?)(2|two|out(put)?)"
    THETA = r".*(theta|param|weight|beta|coef).*|w|t|th"
    BIAS = r"b|bias|intercept"  # where it is passed apart from the other weights
    X = rf"(my|train|new)?(xx?s?|x.?{SUFFIX}|data|features|inputs?|images?|examples|row)"
    Y = rf"(my|train)?(yy?s?|y.?{SUFFIX}|labels?|targets?)"
    LAMBDA = r".*(lam|lmb|lmd|lbd|reg|penalty|learningrate).*|l|ld|l2|alpha"
    CLASSES = r".*(label|class|output).*|k"
    INPUTS = r".*(input|feature).*(size|units?|count)|(n|num)(inputs?|in|features?)|n"
    HIDDEN = r".*hid.*"
    EXAMPLES = r"m|(n|num)(examples|samples)"
    ITERATIONS = r".*(iter|epoch|steps).*"
    RATE = r"alpha|lr|eta|.*rate|stepsize"

    def fits(self, name: str) -> bool:
        return bool(re.fullmatch(self.value, name.lower().replace("_", "")))


Roles = dict[str, Role]  # by parameter

SIZES = {Role.EXAMPLES, Role.INPUTS}
LOGISTIC = [{Role.THETA, Role.X, Role.Y}], SIZES | {Role.LAMBDA, Role.BIAS}
NETWORK = (
    [{Role.THETA, Role.X, Role.Y}, {Role.THETA1, Role.THETA2, Role.X, Role.Y}],
    SIZES | {Role.LAMBDA, Role.HIDDEN, Role.CLASSES},
)
# For each part: the sets of roles that are enough, and the others that it may take.
SIGNATURES: dict[Part, tuple[list[set[Role]], set[Role]]] = {
    Part.SIGMOID: ([{Role.X}], set()),
    Part.COST: LOGISTIC,
    Part.GRADIENT: LOGISTIC,
    Part.TRAINING: (
        [{Role.X, Role.Y}],
        SIZES | {Role.LAMBDA, Role.CLASSES, Role.ITERATIONS, Role.RATE, Role.THETA},
    ),
    Part.PREDICTION: ([{Role.THETA, Role.X}], SIZES | {Role.CLASSES}),
    Part.NETWORK_PREDICTION: (
        [{Role.THETA1, Role.THETA2, Role.X}, {Role.THETA, Role.X}],
        SIZES | {Role.CLASSES},
    ),
    Part.NETWORK_COST: NETWORK,
    Part.NETWORK_GRADIENT: NETWORK,
}

COST_NAME = r".*(cost|loss|objective).*|j(reg|theta)?"
GRADIENT_NAME = r"(?!.*(sig|descent|numeric|approx)).*(grad|deriv|backprop).*|dj"
ONE_VS_ALL = r"(one|1)(vs?|versus)(all|rest)|ov[ar]"
NETWORK_NAME = r".*(nn|net|neural|backprop).*"
NAMES = {
    Part.SIGMOID: r"(?!.*(grad|deriv|prime)).*(sigmoid|logistic|expit)(f.*n.*)?|sig|g",
    Part.COST: COST_NAME,
    Part.GRADIENT: f"{GRADIENT_NAME}|{COST_NAME}",
    Part.TRAINING: rf"(?!.*pred).*({ONE_VS_ALL}).*|(train|fit)(all|classifiers|multiclass)",
    Part.PREDICTION: r"(?!.*prob).*(pred|classify).*",
    Part.NETWORK_PREDICTION: r"(?!.*prob).*(pred|classify).*",
    Part.NETWORK_COST: COST_NAME,
    Part.NETWORK_GRADIENT: f"{GRADIENT_NAME}|{COST_NAME}",
}
NETWORK_PARTS = (Part.NETWORK_PREDICTION, Part.NETWORK_COST, Part.NETWORK_GRADIENT)
NEVER_CALLED = (
    r".*(plot|show|display|draw|visuali|print|load|save|write|submit|check).*|main|test.*"
)


def is_named(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, name.lower().replace("_", "")))


def is_meant_as(name: str, part: Part, roles: set[Role]) -> bool:
    """Whether a function's name and parameters say that it is this part, right or not."""
    if part not in NAMES:
        return False
    is_gradient = part in (Part.GRADIENT, Part.NETWORK_GRADIENT)
    if not is_named(name, GRADIENT_NAME if is_gradient else NAMES[part]):
        return False
    if is_named(name, f".*({ONE_VS_ALL}).*") or part is Part.SIGMOID:
        return part not in NETWORK_PARTS
    is_network = bool(roles & {Role.THETA1, Role.HIDDEN}) or is_named(name, NETWORK_NAME)
    return is_network == (part in NETWORK_PARTS)


def is_familiar(parameter: str) -> bool:
    return any(role.fits(parameter) for role in Role)


def guess_roles(name: str, function: Callable[..., Any], part: Part) -> list[Roles]:
    """The plausible meanings of the parameters. A function with none is not this part."""
    if part not in NAMES:
        return []
    is_likely = is_named(name, NAMES[part])
    if is_named(name, NEVER_CALLED) or (part is Part.SIGMOID and not is_likely):
        return []
    try:
        parameters = inspect.signature(getattr(function, "pyfunc", function)).parameters.values()
    except ValueError:  # a ufunc
        return [{"z": Role.X}] if part is Part.SIGMOID else []
    enough, optional = SIGNATURES[part]
    allowed = [role for role in Role if role in optional.union(*enough)]
    options: dict[str, list[Role | None]] = {}
    for parameter in parameters:
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        fitting: list[Role | None] = [role for role in allowed if role.fits(parameter.name)]
        if parameter.default is not parameter.empty:
            tuning = (Role.ITERATIONS, Role.RATE)
            is_tuning = any(role in tuning for role in fitting) or isinstance(
                parameter.default, bool
            )
            kept = fitting if not is_tuning or Role.LAMBDA in fitting else []
            options[parameter.name] = [*(role for role in kept if role not in tuning), None]
        elif part is Part.SIGMOID:
            options[parameter.name] = [Role.X]
        elif is_familiar(parameter.name) and parameter.name != "b":  # it may be one of a, b, c
            options[parameter.name] = fitting
        else:
            options[parameter.name] = list(allowed) if is_likely else fitting
    guesses = []
    for choice in islice(product(*options.values()), 100_000):
        roles = [role for role in choice if role]
        is_enough = any(needed <= set(roles) <= needed | optional for needed in enough)
        if is_enough and len(set(roles)) == len(roles):
            guesses.append({n: role for n, role in zip(options, choice, strict=True) if role})
    guesses.sort(key=lambda roles: Role.LAMBDA not in roles.values())
    return guesses[:MAX_GUESSES]
