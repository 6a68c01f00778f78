"""Trying one function on cases whose right values are known."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Array
from ...network import roll, unroll
from ..reference import cases
from ..reference.cases import PREDICTORS, RIGHT, Case, Part
from ..reference.mistakes import MISTAKES, OVERWRITES, Mistake
from .calling import Caller, Form, arguments, forms
from .inspection import Failure, data_globals, failure, has_fixed_sizes
from .roles import Role, Roles

TOLERANCE = 1e-3  # leaves room for the small constant that many solutions put inside their logs
USUAL_LAMBDAS = (0.1, 1.0, 3.0, 0.01, 10.0)
# How a predictor may number its answers, given the course's 1 to 10.
NUMBERINGS: dict[str, Callable[[Array], Array]] = {
    "1 to 10": lambda labels: labels,
    "0 to 9": lambda labels: labels - 1,
    "1 to 9, and 0 for the last row": lambda labels: labels % 10,
    "10 for the first row, and 1 to 9": lambda labels: (labels - 2) % 10 + 1,
}


@dataclass(frozen=True, eq=False)
class Run:
    """What a function gave in one form, for each case."""

    form: Form
    cases: list[Case]
    values: list[Array]
    changes_theta: bool


@dataclass
class Outcome:
    """Everything learnt from trying a function as one part."""

    right: Run | None = None
    numbering: str = ""
    known: tuple[Run, Mistake] | None = None
    ran: Run | None = None
    errors: list[Failure] = field(default_factory=list)
    returned_nothing: bool = False
    returned_other: bool = False  # something, but not of this part's shape
    notes: list[str] = field(default_factory=list)


def try_function(caller: Caller, function: Any, part: Part, guesses: list[Roles]) -> Outcome:
    outcome, small = Outcome(), list(cases.small_cases(part))
    every_form = forms(part, guesses)
    _try_cases(caller, function, part, every_form, small, outcome)
    if outcome.right or outcome.returned_nothing or part is Part.SIGMOID:
        return outcome
    if part not in PREDICTORS and not takes_lambda(function, guesses):
        for lam in USUAL_LAMBDAS:
            _try_cases(
                caller, function, part, every_form, [replace(c, lam=lam) for c in small], outcome
            )
            if outcome.right:
                outcome.notes.append(f"Note: λ is fixed at {lam:g}. Make it a parameter.")
                return outcome
    if not outcome.known and has_fixed_sizes(function):
        # A mismatched shape would broadcast to 5,000 x 5,000, so the rare ones are left out.
        likeliest = [form for form in every_form if form.y != "row" and not form.matrix]
        large = list(cases.exercise_sized_cases(part))
        _try_cases(caller, function, part, likeliest, large, outcome)
        if outcome.right:
            outcome.notes.append("Note: it works only at the exercise's own sizes. Use X.shape.")
    return outcome


def takes_lambda(function: Any, guesses: list[Roles]) -> bool:
    roles = set(data_globals(function).values())
    return Role.LAMBDA in roles.union(*(guess.values() for guess in guesses))


def run_once(caller: Caller, function: Any, part: Part, form: Form, case: Case) -> list[Array]:
    return list(_values(caller.call(function, arguments(case, form, part), form), part, form, case))


def is_close(value: Array, expected: ArrayLike, part: Part) -> bool:
    if part in PREDICTORS:
        return np.array_equal(value, expected)
    flat = np.ravel(expected)
    return bool(np.abs(value - flat).max() <= TOLERANCE * np.abs(flat).max())


def _try_cases(
    caller: Caller,
    function: Any,
    part: Part,
    every_form: list[Form],
    tried: list[Case],
    outcome: Outcome,
) -> None:
    expected = [RIGHT[part](case) for case in tried]
    numberings = NUMBERINGS if part in PREDICTORS else {"": lambda value: value}
    mistaken: dict[Mistake, list[ArrayLike]] = {}
    for mistake in MISTAKES:
        try:
            mistaken[mistake] = [mistake.values[part](case) for case in tried]
        except (KeyError, ValueError):  # not this part's mistake, or not possible at this size
            continue

    def numbering_of(run: Run, wanted: list[Any]) -> str | None:
        for name, renumber in numberings.items():
            if all(is_close(v, renumber(w), part) for v, w in zip(run.values, wanted, strict=True)):
                return name
        return None

    for form in every_form:
        for run in _runs(caller, function, part, form, tried, outcome):
            if (numbering := numbering_of(run, expected)) is not None:
                outcome.right, outcome.numbering = run, numbering
                return
            outcome.ran = outcome.ran or run
            for mistake, values in mistaken.items():
                is_possible = run.changes_theta or mistake is not OVERWRITES
                if (
                    is_possible
                    and numbering_of(run, values) is not None
                    and _is_likelier(mistake, outcome)
                ):
                    outcome.known = run, mistake
        if outcome.known and outcome.known[1] is OVERWRITES:
            return  # a form that happens to get a copy would hide it


def _is_likelier(mistake: Mistake, outcome: Outcome) -> bool:
    """A shape that the function was never meant for looks like a mistake of its own."""
    return not outcome.known or (outcome.known[1].from_shapes and not mistake.from_shapes)


def _runs(
    caller: Caller, function: Any, part: Part, form: Form, tried: list[Case], outcome: Outcome
) -> list[Run]:
    """One run for each returned value that has the part's shape."""
    found, changes_theta = [], False
    for case in tried:
        values, untouched = arguments(case, form, part), arguments(case, form, part)
        try:
            returned = caller.call(function, values, form)
            weights = [role for role in (Role.THETA, Role.THETA1) if role in values]
            if part not in PREDICTORS and any(
                not np.array_equal(values[r], untouched[r]) for r in weights
            ):
                changes_theta = True  # an optimiser would pass the same array again
                returned = caller.call(function, untouched | {r: values[r] for r in weights}, form)
        except NotImplementedError:
            returned = None
        except Exception as error:
            outcome.errors.append(failure(error))
            return []
        outcome.returned_nothing |= returned is None
        found.append(list(_values(returned, part, form, case)))
        if not found[-1]:
            outcome.returned_other = True
            return []
    return [Run(form, tried, list(values), changes_theta) for values in zip(*found, strict=False)]


def _values(returned: Any, part: Part, form: Form, case: Case) -> Iterator[Array]:
    """Whatever in a returned value, or in its tuple, could be this part's answer."""
    size = 1 if part in (Part.COST, Part.NETWORK_COST) else sum(theta.size for theta in case.thetas)
    size = case.m if part in PREDICTORS else case.X.size if part is Part.SIGMOID else size
    arrays = list(numbers_in(returned, size))
    if part is Part.GRADIENT and Role.BIAS in form.roles.values() and len(arrays) == 2:
        arrays = [np.concatenate([array.ravel() for array in sorted(arrays, key=np.size)])]
    for index, array in enumerate(arrays):
        if part is not Part.NETWORK_GRADIENT:
            if array.size == size:
                yield array.ravel()
        elif array.size == size:
            yield unroll(
                roll(array.ravel(), (case.X.shape[1], *map(len, case.thetas)), form.by_rows)
            )
        elif [a.shape for a in arrays[index : index + 2]] == [theta.shape for theta in case.thetas]:
            yield unroll(arrays[index : index + 2])


def numbers_in(returned: Any, size: int) -> Iterator[Array]:
    """Arrays of floats, looking inside any tuple, list or dict that is not itself the answer."""
    items = list(returned.values()) if isinstance(returned, dict) else returned
    try:
        array = np.asarray(items, float)
    except (TypeError, ValueError):
        array = None
    if (
        array is not None
        and returned is not None
        and (array.size == size or not isinstance(items, tuple | list))
    ):
        yield array
    elif isinstance(items, tuple | list):
        for item in items[:20]:
            yield from numbers_in(item, size)
