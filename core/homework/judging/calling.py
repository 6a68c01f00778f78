"""Calling a learner's function in each of the ways that right solutions expect."""

import contextlib
import ctypes
import io
import threading
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from ...arrays import DIGITS, Array
from ...network import unroll
from ..reference.cases import PREDICTORS, Case, Part, with_ones
from .inspection import global_names, global_role, is_theirs
from .roles import Role, Roles

SHAPES: dict[str, Callable[[Array], Array]] = {
    "flat": np.ravel,
    "column": lambda values: values.reshape(-1, 1),
    "row": lambda values: values.reshape(1, -1),
}


class TimeUp(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not swallow it."""


@dataclass(frozen=True, eq=False)
class Form:
    """One way of passing a case."""

    roles: Roles
    ones: bool = True  # whether X comes with its column of ones
    theta: str = "flat"  # or "column", "row"; for matrices, "flat" or "transposed"
    y: str = "flat"  # or "column", "row", "one-hot"
    first_label: int = 0
    matrix: bool = False  # np.matrix, where * multiplies matrices
    by_rows: bool = False  # how a network's weights are unrolled
    one_by_one: bool = False  # a predictor that takes a single example


def forms(part: Part, guesses: list[Roles]) -> list[Form]:
    both, vectors = (False, True), tuple(SHAPES)
    choices: dict[str, tuple[Any, ...]] = {"matrix": both, "ones": (True, False)}
    match part:
        case Part.SIGMOID:
            choices = {"ones": (False,), "one_by_one": both}
        case Part.COST | Part.GRADIENT:
            choices |= {"theta": vectors, "y": vectors}
        case Part.TRAINING:
            choices |= {"ones": both, "y": vectors[:2], "first_label": (1, 0)}
        case Part.PREDICTION | Part.NETWORK_PREDICTION:
            choices = {"one_by_one": both, **choices, "theta": ("flat", "transposed")}
        case _:
            choices |= {"theta": vectors[:2], "y": ("flat", "column", "one-hot"), "ones": both}
            choices |= {"first_label": (1, 0), "by_rows": both}
    settings = [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
    return [Form(roles, **setting) for roles in guesses for setting in settings]


def arguments(case: Case, form: Form, part: Part) -> dict[Role, Any]:
    """Fresh copies of everything that a function might ask for."""

    def wrap(array: Array) -> Array:
        return np.array(array, ndmin=2).view(np.matrix) if form.matrix else np.array(array)

    X = with_ones(case.X) if form.ones else case.X
    labels = case.y + form.first_label
    thetas = [wrap(theta.T if form.theta == "transposed" else theta) for theta in case.thetas]
    values = {
        Role.X: wrap(X),
        Role.Y: wrap(case.Y.astype(float) if form.y == "one-hot" else SHAPES[form.y](labels)),
        Role.LAMBDA: case.lam,
        Role.EXAMPLES: case.m,
        Role.INPUTS: case.X.shape[1],
        Role.CLASSES: DIGITS,
        Role.ITERATIONS: 400,
        Role.RATE: 1.0,
    }
    if len(thetas) == 2:
        values |= {Role.THETA1: thetas[0], Role.THETA2: thetas[1], Role.HIDDEN: len(case.theta)}
    if part in PREDICTORS:
        values[Role.THETA] = thetas if thetas[1:] else thetas[0]
    elif thetas:
        flat = unroll([theta.T if form.by_rows else theta for theta in case.thetas])
        if Role.BIAS in form.roles.values():
            values[Role.BIAS], flat = flat[0], flat[1:]
        values[Role.THETA] = wrap(SHAPES[form.theta](flat))
    return values


@dataclass
class Caller:
    """Calls functions as if their file had been run on the case, leaving the originals alone."""

    seconds: float
    repairs: dict[Any, Callable[..., Any]] = field(default_factory=dict)  # for wrong helpers

    def call(self, function: Any, values: dict[Role, Any], form: Form, seconds: float = 0) -> Any:
        copy = self._copy(function, values, {})
        passed = {name: values[role] for name, role in form.roles.items()}
        with _quietly(), _time_limit(seconds or self.seconds):
            if form.one_by_one:
                return _one_by_one(copy, passed, form)
            return copy(*passed.values()) if len(passed) == 1 else copy(**passed)

    def _copy(self, function: Any, values: dict[Role, Any], made: dict[Any, Any]) -> Any:
        """The function and its helpers, with the globals that stand for the data filled in."""
        if not isinstance(function, FunctionType) or not is_theirs(function.__code__.co_filename):
            return function
        if function not in made:
            scope = dict(function.__globals__)
            made[function] = FunctionType(
                function.__code__, scope, None, function.__defaults__, function.__closure__
            )
            made[function].__kwdefaults__ = function.__kwdefaults__
            for name in global_names(function):
                role = global_role(name, scope)
                if role in values:
                    scope[name] = values[role]
                elif name in scope:
                    scope[name] = self._helper(scope[name], values, made)
        return made[function]

    def _helper(self, item: Any, values: dict[Role, Any], made: dict[Any, Any]) -> Any:
        if isinstance(item, SimpleNamespace) and id(item) not in made:
            made[id(item)] = item
            members = {n: self._helper(v, values, made) for n, v in vars(item).items()}
            made[id(item)] = type(item).__new__(type(item))
            vars(made[id(item)]).update(members)
        if isinstance(item, FunctionType):
            copy = self._copy(item, values, made)
            repair = self.repairs.get(item)
            return (lambda *given, **named: repair(copy, *given, **named)) if repair else copy
        return made.get(id(item), item)


def _one_by_one(function: Any, passed: dict[str, Any], form: Form) -> Array:
    [name] = [name for name, role in form.roles.items() if role is Role.X]
    if len(passed) == 1:
        return np.vectorize(function)(passed[name])
    return np.array([np.squeeze(function(**passed | {name: row})) for row in passed[name]])


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        yield


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Raises TimeUp in this thread. Unlike an alarm signal, it works on Windows too."""
    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(TimeUp)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, arguments)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
