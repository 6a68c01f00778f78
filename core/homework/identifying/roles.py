"""What each of a function's parameters is for."""

import inspect
import re
from collections.abc import Collection, Sequence
from enum import Enum
from itertools import islice, product

from ..reference.cases import LAYERS, LOGISTIC, NETWORK, OF_Z, Part

MAX_GUESSES = 24  # every order of four parameters
MAX_CHOICES = 100_000  # a moment's work
SUFFIX = "(train|test|data|true|vec|vector|mat|matrix|arr|(with)?bias|ones|onehot|flattened|in|aug)"


class Role(Enum):
    """Each value matches the names that learners use, in lower case and without underscores."""

    THETA1 = r"(my|nn)?(theta|t|w|weights?)(1|one|hidden)"
    THETA2 = r"(my|nn)?(theta|t|w|weights?)(2|two|out(put)?)"
    THETA = r"(?!.*(reg|lam)).*(theta|param|weight|beta|coef)\D*|w|t|th|theta0"
    BIAS = r"b|bias|intercept"  # where it is passed apart from the other weights
    X = rf"(my|train|new|input)?(xx?s?|x.?{SUFFIX}|data|features|inputs?|images?|examples?|row|ain)"
    Y = rf"(my|train)?(yy?s?|y.?{SUFFIX}|labels?|targets?|classes)"
    LAMBDA = r".*(lam|lmb|lmd|lbd|lda|reg|penalty|learningrate|λ).*|l|ld|lm|lb|la|l2|alpha"
    CLASSES = r".*(label|class|output).*|k"
    INPUTS = r".*(input|feature).*(size|units?|count|num)|(n|num)(inputs?|in|features?)|n|lin"
    HIDDEN = r".*hid.*|lout"
    EXAMPLES = r"m|(n|num)(training)?(examples|samples)"
    ITERATIONS = r".*(iter|epoch|steps).*"
    RATE = r"alpha|lr|eta|.*rate|stepsize"
    MAT_FILE = r"(raw)?(data|mat)\d?"  # a global that holds what loadmat gave
    ACTIVATION = r"g|activation.*"

    def fits(self, name: str) -> bool:
        return is_named(name, self.value)


Roles = dict[str, Role]  # by name

THETA, THETA1, THETA2, X, Y = Role.THETA, Role.THETA1, Role.THETA2, Role.X, Role.Y
COURSE_ORDER: dict[Part, tuple[Role, ...]] = {
    **dict.fromkeys(OF_Z, (X,)),
    **dict.fromkeys(LOGISTIC, (THETA, X, Y, Role.LAMBDA)),
    Part.TRAINING: (X, Y, Role.CLASSES, Role.LAMBDA),
    Part.PREDICTION: (THETA, X),
    Part.NETWORK_PREDICTION: (THETA1, THETA2, X),
    **dict.fromkeys(NETWORK, (THETA, Role.INPUTS, Role.HIDDEN, Role.CLASSES, X, Y, Role.LAMBDA)),
    Part.INITIALISATION: (Role.INPUTS, Role.HIDDEN),
    **dict.fromkeys(LAYERS, (X, THETA, Role.BIAS, Role.ACTIVATION)),
}
SIZES = {Role.EXAMPLES, Role.INPUTS, Role.CLASSES}
TUNING = {Role.ITERATIONS, Role.RATE}
# For each part: the sets of roles that are enough, and the others that it may take.
SIGNATURES: dict[Part, tuple[list[set[Role]], set[Role]]] = {
    **dict.fromkeys(OF_Z, ([{X}], set())),
    **dict.fromkeys(
        LOGISTIC, ([{THETA, X, Y}], {Role.EXAMPLES, Role.INPUTS, Role.LAMBDA, Role.BIAS})
    ),
    Part.TRAINING: ([{X, Y}], SIZES | TUNING | {Role.LAMBDA, THETA}),
    Part.PREDICTION: ([{THETA, X}], SIZES | {Y}),
    Part.NETWORK_PREDICTION: ([{THETA1, THETA2, X}, {THETA, X}], SIZES | {Y, Role.HIDDEN}),
    **dict.fromkeys(
        NETWORK, ([{THETA, X, Y}, {THETA1, THETA2, X, Y}], SIZES | {Role.LAMBDA, Role.HIDDEN})
    ),
    Part.INITIALISATION: ([{Role.INPUTS, Role.HIDDEN}], set()),
    **dict.fromkeys(LAYERS, ([{X, THETA, Role.BIAS}], {Role.ACTIVATION})),
}


def is_named(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, name.lower().replace("_", "")))


def is_familiar(name: str) -> bool:
    return any(role.fits(name) for role in Role)


def roles_of(part: Part) -> list[Role]:
    enough, optional = SIGNATURES[part]
    return [role for role in Role if role in optional.union(*enough)]


def guess_roles(
    parameters: Sequence[inspect.Parameter], part: Part, outside: Collection[Role], freely: bool
) -> list[Roles]:
    """The plausible meanings, likeliest first. `freely` lets an unknown name stand for anything."""
    enough, optional = SIGNATURES[part]
    options = {each.name: _options(each, part, freely) for each in parameters}
    guesses = []
    for choice in islice(product(*options.values()), MAX_CHOICES):
        roles = [role for role in choice if role]
        is_enough = any(n - set(outside) <= set(roles) <= n | optional for n in enough)
        if is_enough and len(set(roles)) == len(roles):
            guesses.append({name: role for name, role in zip(options, choice, strict=True) if role})
    with_lambda = [roles for roles in guesses if Role.LAMBDA in roles.values()]
    # Where there is a count of iterations, alpha may be a step's size. Elsewhere it is λ.
    with_steps = [r for r in guesses if r not in with_lambda and set(r.values()) >= TUNING]
    guesses = with_lambda + with_steps if with_lambda else guesses
    guesses.sort(key=lambda roles: (tuple(roles.values()) != COURSE_ORDER[part], -len(roles)))
    return [roles for roles in guesses if len(roles) == len(guesses[0])][:MAX_GUESSES]


def _options(parameter: inspect.Parameter, part: Part, freely: bool) -> list[Role | None]:
    allowed = roles_of(part)
    fitting = [role for role in allowed if role.fits(parameter.name)]
    if parameter.default is parameter.empty:
        is_unknown = not is_familiar(parameter.name)
        return list(COURSE_ORDER[part] if part in OF_Z or (freely and is_unknown) else fitting)
    if isinstance(parameter.default, bool | str) or Role.RATE in fitting:
        return [None]  # their own settings stay as they chose them
    return [*(role for role in fitting if role not in TUNING), None]
