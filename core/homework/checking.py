"""Giving each part of the exercise its verdict."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ..errors import InputError
from .judging.calling import Caller
from .judging.candidates import Candidate, Finding
from .judging.repairs import repair
from .judging.roles import Role, guess_roles, is_meant_as
from .judging.training import TrainingOutcome
from .loading.functions import Solution
from .reference.cases import Part
from .reference.mistakes import OFF_BY_ONE
from .report import Report, Result, Verdict

SECONDS_PER_CALL = 10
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


def judge(solution: Solution, seconds: float = SECONDS_PER_CALL) -> Iterator[Result]:
    """Each part's result in turn, from the best of the functions that might be it."""
    caller, best = Caller(seconds), dict[Part, Finding]()
    for part in Part:
        findings = [*_findings(caller, solution, part), Finding(Result(part, Verdict.NOT_FOUND))]
        findings.sort(key=lambda f: (BEST_FIRST.index(f.result.verdict), not f.result.mistake))
        found = best[part] = findings[0]
        if found.result.verdict is Verdict.WRONG and found.outcome and found.outcome.ran:
            run = found.outcome.known[0] if found.outcome.known else found.outcome.ran
            if right := repair(part, run.form.roles):
                caller.repairs[found.function] = right
        yield _against_training(found, best, solution) if part is Part.PREDICTION else found.result


def _findings(caller: Caller, solution: Solution, part: Part) -> Iterator[Finding]:
    for name, function in reversed(solution.functions):
        candidate = Candidate(name, function, part, guess_roles(name, function, part))
        if candidate.guesses and (finding := candidate.examine(caller, solution.skipped)):
            yield finding
            if finding.result.verdict is Verdict.CORRECT:
                return
    for definition, problem in solution.unreadable.items():
        name, *parameters = re.findall(r"\w+", definition)
        if is_meant_as(name, part, {role for role in Role if any(map(role.fits, parameters))}):
            yield Finding(Result(part, Verdict.WRONG, name, "It is not valid Python", (problem,)))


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
