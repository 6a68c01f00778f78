"""Giving each part of the exercise its verdict."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from . import explaining
from .calling import Caller, TimeUp
from .cases import PREDICTORS, Part
from .inspection import picks_a_winner, place_of
from .loading import Solution
from .mistakes import NO_PENALTY, OFF_BY_ONE, STOPPED_EARLY, Mistake
from .repairs import repair
from .report import Report, Result, Verdict
from .roles import (
    GRADIENT_NAME,
    NAMES,
    NETWORK_NAME,
    ONE_VS_ALL,
    Role,
    Roles,
    guess_roles,
    is_familiar,
    is_named,
)
from .training import TrainingOutcome, try_training
from .trials import Outcome, takes_lambda, try_function

SECONDS_PER_CALL = 10
NETWORK_PARTS = (Part.NETWORK_PREDICTION, Part.NETWORK_COST, Part.NETWORK_GRADIENT)
BEST_FIRST = list(Verdict)


def check(*functions: Callable[..., Any], **named: Callable[..., Any]) -> Report:
    """Check functions from a notebook. A lambda needs a name: `check(sigmoid=lambda z: ...)`."""
    if not all(map(callable, [*functions, *named.values()])):
        raise InputError("Pass the functions themselves, as in check(sigmoid, cost).")
    given = [(getattr(function, "__name__", ""), function) for function in functions]
    return conclude(list(judge(Solution([*given, *named.items()]))))


def conclude(results: list[Result]) -> Report:
    if not any(result.function for result in results):
        raise InputError(
            "No function of the exercise was found. It looks for ones like sigmoid(z), "
            "cost(theta, X, y, lam), one_vs_all(X, y, num_labels, lam) and predict(all_theta, X)."
        )
    return Report(tuple(results))


@dataclass(frozen=True)
class Finding:
    result: Result
    function: Any = None
    roles: Roles | None = None
    outcome: Outcome | None = None


def judge(solution: Solution, seconds: float = SECONDS_PER_CALL) -> Iterator[Result]:
    """Each part's result in turn, from the best of the functions that might be it."""
    caller, best = Caller(seconds), dict[Part, Finding]()
    for part in Part:
        findings = [*_findings(caller, solution, part), Finding(Result(part, Verdict.NOT_FOUND))]
        findings.sort(key=lambda f: (BEST_FIRST.index(f.result.verdict), not f.result.mistake))
        found = best[part] = findings[0]
        if found.result.verdict is Verdict.WRONG and (right := repair(part, found.roles or {})):
            caller.repairs[found.function] = right
        yield _against_training(found, best, solution) if part is Part.PREDICTION else found.result


def _findings(caller: Caller, solution: Solution, part: Part) -> Iterator[Finding]:
    for name, function in reversed(solution.functions):
        if guesses := guess_roles(name, function, part):
            result, outcome = _examine(caller, solution, name, function, part, guesses)
            if result:
                run = outcome and (outcome.known[0] if outcome.known else outcome.ran)
                yield Finding(result, function, run.form.roles if run else guesses[0], outcome)
                if result.verdict is Verdict.CORRECT:
                    return
    for definition, problem in solution.unreadable.items():
        name, *parameters = re.findall(r"\w+", definition)
        roles = {p: role for p in parameters for role in (Role.THETA1, Role.HIDDEN) if role.fits(p)}
        if _is_meant_as(name, part, [roles]):
            yield Finding(Result(part, Verdict.WRONG, name, "It is not valid Python", (problem,)))


def _examine(
    caller: Caller, solution: Solution, name: str, function: Any, part: Part, guesses: list[Roles]
) -> tuple[Result | None, Outcome | None]:
    """No result means that the function is not this part."""

    def result(verdict: Verdict, *details: str, mistake: str = "") -> Result:
        return Result(part, verdict, name, mistake, details)

    is_meant = _is_meant_as(name, part, guesses)
    if part is Part.PREDICTION and not is_named(name, f".*({ONE_VS_ALL}).*"):
        is_meant &= picks_a_winner(function)
    if part is not Part.SIGMOID and not all(map(is_familiar, guesses[0])):
        is_meant = False  # an odd value may come from our guess at its parameters
    if part is Part.TRAINING and not (is_meant or Role.CLASSES in guesses[0].values()):
        return None, None
    try:
        if part is Part.TRAINING:
            outcome: Outcome = try_training(caller, function, guesses)
        else:
            outcome = try_function(caller, function, part, guesses)
    except TimeUp as error:
        place = place_of(error) + "still running at the time limit."
        return result(
            Verdict.WRONG, place, mistake="It does not finish"
        ) if is_meant else None, None
    verdict = _from_values(caller, function, part, guesses, outcome, result)
    if verdict and (verdict.verdict is not Verdict.WRONG or is_meant or outcome.known):
        return verdict, outcome
    if verdict or not is_meant:
        return None, outcome
    return _from_failures(solution, part, outcome, result), outcome


def _from_values(
    caller: Caller,
    function: Any,
    part: Part,
    guesses: list[Roles],
    outcome: Outcome,
    result: Callable[..., Result],
) -> Result | None:
    """The result for a function that returned something of the right shape."""

    def mistaken(mistake: Mistake, example: tuple[str, ...]) -> Result:
        if mistake is STOPPED_EARLY:
            return result(Verdict.STOPPED_EARLY, mistake.hint, *example, *outcome.notes)
        return result(Verdict.WRONG, f"Hint: {mistake.hint}", *example, mistake=mistake.name)

    if isinstance(outcome, TrainingOutcome) and outcome.trained:
        if outcome.mistake:
            return mistaken(outcome.mistake, explaining.training_example(outcome.trained))
        return result(Verdict.CORRECT, *outcome.notes)
    if outcome.right:
        notes = explaining.weaknesses(caller, function, part, outcome, outcome.right)
        return result(Verdict.CORRECT, *outcome.notes, *notes)
    if (
        outcome.ran
        and part not in (Part.SIGMOID, *PREDICTORS)
        and not takes_lambda(function, guesses)
    ):
        if outcome.known and outcome.known[1] is NO_PENALTY:
            return result(Verdict.NOT_FOUND, "It is right without a penalty, but it takes no λ.")
        return result(Verdict.NOT_FOUND, "It takes no λ, so it is not the regularised one.")
    if outcome.known:
        return mistaken(outcome.known[1], explaining.example(outcome.known[0], part))
    if outcome.ran:
        return result(
            Verdict.WRONG,
            "This is none of the known mistakes.",
            *explaining.example(outcome.ran, part),
        )
    return None


def _from_failures(
    solution: Solution, part: Part, outcome: Outcome, result: Callable[..., Result]
) -> Result | None:
    """The result for a function that never did."""
    if outcome.returned_nothing:
        return result(Verdict.NOT_FOUND, "It returns nothing yet.")
    for error in outcome.errors:
        if error.missing or error.undefined in solution.skipped:
            needed = error.missing or error.undefined
            return result(Verdict.NOT_FOUND, f"It could not be checked: it needs {needed}.")
    if outcome.returned_other:
        # Scores from a predictor, or a cost without its gradient, make a fine helper.
        return result(Verdict.NOT_FOUND, "What it returns does not have this part's shape.")
    if not outcome.errors:
        return result(Verdict.NOT_FOUND, *outcome.notes)
    return result(
        Verdict.WRONG,
        explaining.likeliest(outcome.errors),
        mistake="It raises an error",
    )


def _is_meant_as(name: str, part: Part, guesses: list[Roles]) -> bool:
    """Whether the function's name and parameters say that it is this part, right or not."""
    if not is_named(name, NAMES[part]):
        return False
    if part in (Part.GRADIENT, Part.NETWORK_GRADIENT) and not is_named(name, GRADIENT_NAME):
        return False
    roles = {role for guess in guesses[:1] for role in guess.values()}
    is_network = bool(roles & {Role.THETA1, Role.HIDDEN}) or is_named(name, NETWORK_NAME)
    if is_named(name, f".*({ONE_VS_ALL}).*") or part is Part.SIGMOID:
        is_network = False
    return is_network == (part in NETWORK_PARTS)


def _against_training(found: Finding, best: dict[Part, Finding], solution: Solution) -> Result:
    """Either numbering is right alone, but a predictor must agree with its own training."""
    training, result = best[Part.TRAINING].outcome, found.result
    if not isinstance(training, TrainingOutcome) or not found.outcome or not found.outcome.right:
        return result
    first = {"0 to 9": 0, "1 to 10": 1}.get(found.outcome.numbering)
    if first is None or training.labels != {1 - first}:
        return result
    clash = f"Training counts its labels from {1 - first}, but this answers from {first}."
    if solution.may_relabel:
        return replace(result, details=(*result.details, f"Note: {clash} Convert between them."))
    details = (f"Hint: {OFF_BY_ONE.hint}", clash)
    return replace(result, verdict=Verdict.WRONG, mistake=OFF_BY_ONE.name, details=details)
