"""The functions that might be a part, by their names, parameters and what they use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

import numpy as np

from ...errors import InputError
from ..loading.function import Function
from ..reference.cases import LAYERS, LOGISTIC, NETWORK, OF_Z, PREDICTORS, Part
from . import script
from .inspection import Body
from .roles import COURSE_ORDER, TUNING, Role, Roles, guess_roles, is_familiar, is_named, roles_of

ONE_VS_ALL = r".*((one|1)(vs?|versus|to|against)(all|rest)|ov[ar]$).*"
COST = r"(?!.*grad).*(cost|loss|objective).*|j(reg|theta)?|propagate"
GRADIENT = r"(?!.*(sig|desc|numeric|approx|numgrad)).*(grad|deriv|backprop).*|dj"
PREDICT = r"(?!.*prob).*(pred|classify).*"
WINNER = r"(nan)?(arg|idx)?m(ax|in)|argsort"
SLOPE = r".*(grad|deriv|prime|diff).*|d.*"
NAMES = {  # the course's name, and the other usual ones
    Part.SIGMOID: ("sigmoid", rf"(?!{SLOPE})(.*(sigmoi?d|expit)(f.*n.*)?|logistic(f.*)?|sig|g)"),
    Part.COST: ("lrcostfunction", COST),
    Part.GRADIENT: ("lrcostfunction", GRADIENT),
    Part.TRAINING: ("onevsall", rf"(?!.*(pred|acc)){ONE_VS_ALL}"),
    Part.PREDICTION: ("predictonevsall", PREDICT),
    Part.NETWORK_PREDICTION: ("predict", PREDICT),
    Part.NETWORK_COST: ("nncostfunction", COST),
    Part.NETWORK_GRADIENT: ("nncostfunction", GRADIENT),
    Part.SIGMOID_GRADIENT: ("sigmoidgradient", rf"(?=.*sig)({SLOPE})"),
    Part.INITIALISATION: ("randinitiali[sz]eweights?", r".*(rand.*(init|weight)|init.*rand).*"),
    Part.DENSE: ("mydense", "dense(layer)?"),
    Part.DENSE_VECTORISED: ("mydensev", "(my)?dense(v|vec.*)"),
    Part.SOFTMAX: ("mysoftmax", "softmax"),
}
VAGUE_NAMES = {
    Part.TRAINING: "(train|fit|learn|build|multi).*|.*classifiers?",
    Part.NETWORK_PREDICTION: ".*(forward|fprop).*",
}
PARTNERS = {Part.COST: Part.GRADIENT, Part.NETWORK_COST: Part.NETWORK_GRADIENT}
PARTNERS |= {gradient: cost for cost, gradient in PARTNERS.items()}
NEVER = r".*(plot|show|display|draw|visuali|print|load|save|write|submit|check|debug).*|main|test.*"
OTHER_MODEL = r".*(softmax|relu|tanh|linear|svm|cofi|ridge).*"
REGULARISED = r"(?!.*(un|non?|without|wo)(reg|penal)).*(reg(?!ress)|penal).*"
NETWORK_NAME = r"nn.*|.*(nn|net|network)|.*(neural|network|backprop|feedforward|mlp).*"
NETWORK_VARIABLE = r"(my)?(theta|w|a|z)[23]|.*(hidden|layer).*|nnparams"
NETWORK_SIZES = {26, 10_025, 10_285}
COURSE_FILE = r"(.*/)?(a?utils?|lab_utils.*)\.py"  # it comes with finished functions


class Claim(IntEnum):
    """Why a function is taken for a part, the strongest reason first."""

    CHOSEN = 0
    COURSE_NAME = 1
    USUAL_NAME = 2
    VAGUE_NAME = 3
    NONE = 4  # only a right value, or a known mistake's, shows that it is the part


@dataclass(frozen=True, eq=False)
class Candidate:
    body: Body
    part: Part
    claim: Claim
    guesses: list[Roles]  # none if we cannot call it
    outside: Roles  # the globals and attributes that stand for data

    @property
    def function(self) -> Function:
        return self.body.function

    @property
    def takes_lambda(self) -> bool:
        return any(Role.LAMBDA in roles.values() for roles in (*self.guesses, self.outside))

    @property
    def is_named_regularised(self) -> bool:
        return is_named(self.function.name, REGULARISED)

    @property
    def is_extra(self) -> bool:
        """Whether it is this part only if it returns it beside another, as a cost's gradient."""
        is_own = is_named(self.function.name, NAMES[self.part][1])
        return self.part in PARTNERS and not is_own and self.claim not in (Claim.CHOSEN, Claim.NONE)

    @property
    def seems_to_return_it(self) -> bool:
        """For an extra part of a function that does not run."""
        is_cost = self.part in (Part.COST, Part.NETWORK_COST)
        return self.body.returns_several and (not is_cost or self.body.uses("log.*"))

    @property
    def is_guessed(self) -> bool:
        """Whether a failure might come from our reading of it, and not from the code."""
        roles = self.guesses[0]
        is_clear = all(map(is_familiar, roles)) or tuple(roles.values()) == COURSE_ORDER[self.part]
        if self.claim is Claim.CHOSEN:
            return False
        reads_data = bool({Role.THETA, Role.X, Role.Y, Role.MAT_FILE} & set(self.outside.values()))
        return self.claim >= Claim.VAGUE_NAME or not is_clear or reads_data

    @property
    def standing(self) -> tuple[int, ...]:
        lacks_sigmoid = self.part in LOGISTIC and not _is_logistic(self.body)
        is_given = bool(re.fullmatch(COURSE_FILE, self.function.file))
        if self.part is Part.NETWORK_PREDICTION:  # exercise 4 comes with it finished
            is_given |= bool(re.search(r"ex(ercise)?\W?4", self.function.file, re.IGNORECASE))
        if self.claim <= Claim.COURSE_NAME:
            return self.claim, is_given
        return self.claim, not self.guesses, lacks_sigmoid, not self.takes_lambda, is_given


def rivals(bodies: Sequence[Body], part: Part, chosen: str | None) -> list[list[Candidate]]:
    """Groups with an equal claim, the strongest first. A later definition replaces an earlier."""
    latest = {}
    for body in bodies:
        function = body.function
        names = (function.name, function.full_name)
        is_chosen = chosen in (*names, *(f"{function.file}:{name}" for name in names))
        claim = Claim.CHOSEN if is_chosen else None if chosen else _claim(body, part)
        if claim is not None and (candidate := _candidate(body, part, claim)):
            key = function.file, function.full_name
            if not is_chosen or key not in latest or candidate.guesses:
                latest[key] = candidate
    if chosen and not latest:
        raise InputError(f"There is no function called {chosen} to check as the {part.value}.")
    ordered = sorted(latest.values(), key=lambda candidate: candidate.standing)
    return [list(group) for _, group in groupby(ordered, lambda candidate: candidate.standing)]


def _claim(body: Body, part: Part) -> Claim | None:
    name, (course, usual) = body.function.name, NAMES[part]
    if is_named(name, course) and (part is not Part.NETWORK_PREDICTION or len(body.parameters) > 2):
        return (
            Claim.COURSE_NAME if part is not Part.NETWORK_PREDICTION or _is_network(body) else None
        )
    if is_named(name, NEVER) or not _may_be(body, part):
        return None
    if is_named(name, usual) or (part in PARTNERS and is_named(name, NAMES[PARTNERS[part]][1])):
        return Claim.USUAL_NAME
    is_vague = is_named(name, VAGUE_NAMES.get(part, "")) and not script.serves_a_cost(body.function)
    return Claim.VAGUE_NAME if is_vague else Claim.NONE


def _may_be(body: Body, part: Part) -> bool:
    """Whether it is the right kind of code, so that other exercises and experiments stay out."""
    function = body.function
    name, is_usual = function.full_name, is_named(function.name, NAMES[part][1])
    if part in (*OF_Z, *LAYERS, Part.INITIALISATION):
        return is_usual or (part is Part.SIGMOID and body.uses("exp|e") and not body.uses("sum"))
    if is_named(name, OTHER_MODEL) or body.uses(f"(?!.*linearmodel){OTHER_MODEL}"):
        return False
    if _is_network(body) != (part in (*NETWORK, Part.NETWORK_PREDICTION)):
        return False
    if part is Part.TRAINING:
        has_classes = body.has_variable("(n|num)(labels?|class.*)|k|unique") or 10 in body.numbers
        is_vague = is_named(function.name, VAGUE_NAMES[part]) and has_classes
        return is_usual or (is_vague and (_is_logistic(body) or is_named(name, ONE_VS_ALL)))
    if part is Part.PREDICTION:
        return is_named(name, ONE_VS_ALL) or body.has_variable(f"{WINNER}|allthetas?")
    if part in LOGISTIC:
        return _is_logistic(body) or script.may_be_logistic(function)
    return True


def _is_logistic(body: Body) -> bool:
    return body.uses(".*sigmoid.*|exp|expit|log|logaddexp|logistic.*")


def _is_network(body: Body) -> bool:
    name = body.function.full_name
    if is_named(name, ONE_VS_ALL) or is_named(name, "lr.*"):
        return False
    has_sizes = bool(body.numbers & NETWORK_SIZES) or any(
        Role.INPUTS.fits(each.name) and script.is_sequence(body.function, each.name)
        for each in body.parameters
    )
    return has_sizes or is_named(name, NETWORK_NAME) or body.has_variable(NETWORK_VARIABLE)


def _candidate(body: Body, part: Part, claim: Claim) -> Candidate | None:
    if claim is Claim.NONE and not body.parameters:
        return None
    outside = _outside(body, part)
    guesses = guess_roles(body.parameters, part, outside.values(), claim <= Claim.USUAL_NAME)
    names = [parameter.name for parameter in body.parameters]
    if not guesses and claim <= Claim.COURSE_NAME and len(names) == len(COURSE_ORDER[part]):
        guesses = [dict(zip(names, COURSE_ORDER[part], strict=True))]
    if guesses:
        # Data may be read in place of an argument, but weights that are passed must be used.
        passed = set(guesses[0].values())
        if passed & {Role.THETA, Role.THETA1}:
            outside = {n: r for n, r in outside.items() if not r.name.startswith("THETA")}
        return Candidate(body, part, claim, guesses, outside)
    takes_data = any(map(Role.X.fits, [*names, *outside])) and part not in OF_Z
    is_surely_it = claim <= Claim.COURSE_NAME and (part not in OF_Z or claim is Claim.CHOSEN)
    if is_surely_it or (claim is Claim.USUAL_NAME and takes_data and body.is_finished):
        return Candidate(body, part, claim, [], outside)
    return None


def _outside(body: Body, part: Part) -> Roles:
    data = int | float | np.number | np.ndarray | None
    names = {name for _, name, value in body.globals if isinstance(value, data)} | body.attributes
    roles = [role for role in roles_of(part) if role not in TUNING and part not in OF_Z]
    if part is Part.TRAINING:
        roles.remove(Role.THETA)
    elif part in PREDICTORS:
        roles.remove(Role.Y)
    # These may as well be a step's size, a whole file's contents, or a list of the ten labels.
    clear = (n for n in sorted(names) if not is_named(n, f"{Role.RATE.value}|data|classes|labels"))
    found = ((name, next((role for role in roles if role.fits(name)), None)) for name in clear)
    takes_keys = Role.EXAMPLES in roles and any({"X", "y"} & set(c.co_consts) for c in body.codes)
    files = {name: Role.MAT_FILE for name in names if takes_keys and Role.MAT_FILE.fits(name)}
    return {name: role for name, role in found if role} | files
