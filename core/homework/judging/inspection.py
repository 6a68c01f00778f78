"""What can be learnt about a learner's function without calling it, or from how it failed."""

import builtins
import dis
import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from ...arrays import DIGITS
from ..loading.functions import Unavailable
from .roles import Role

NOT_THEIRS = (str(Path(__file__).parents[2]), sysconfig.get_path("stdlib"))
GLOBAL_ROLES = (Role.EXAMPLES, Role.X, Role.Y, Role.INPUTS, Role.HIDDEN, Role.CLASSES, Role.LAMBDA)
EXERCISE_SIZES = {20, 25, 26, 400, 401, 5_000, 10_025, 10_285}


class Failure(NamedTuple):
    """An exception without its traceback, which would keep every array in its frames alive."""

    text: str
    is_about_shapes: bool
    undefined: str | None  # the name in a NameError
    missing: str | None  # something that is not installed or not here


def failure(error: Exception) -> Failure:
    return Failure(
        f"{place_of(error)}{type(error).__name__}: {error}",
        isinstance(error, ValueError | IndexError),
        error.name if isinstance(error, NameError) else None,
        str(error) if isinstance(error, Unavailable | ImportError) else None,
    )


def place_of(error: BaseException) -> str:
    """The last line of the learner's own that the error passed through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_theirs(f.filename)]
    return f"{frames[-1].filename}, line {frames[-1].lineno}: " if frames else ""


def is_theirs(filename: str) -> bool:
    return "-packages" not in filename and not filename.startswith(NOT_THEIRS)


def global_names(function: Any) -> set[str]:
    steps = (step for code in _codes(function) for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}


def global_role(name: str, scope: dict[str, Any]) -> Role | None:
    """What a global stands for, if it holds data or is left unset."""
    value = scope.get(name, 0)
    if not isinstance(value, int | float | np.number | np.ndarray):
        return None
    is_list_of_classes = np.shape(value) == (DIGITS,) and Role.CLASSES.fits(name)
    if is_list_of_classes or Role.RATE.fits(name) or hasattr(builtins, name):
        return None
    return next((role for role in GLOBAL_ROLES if role.fits(name)), None)


def data_globals(function: Any) -> dict[str, Role]:
    """The globals that the function, or a helper of it, reads in place of an argument."""
    found = (
        (name, global_role(name, each.__globals__))
        for each in _with_helpers(function)
        for name in global_names(each)
    )
    return {name: role for name, role in found if role}


def has_fixed_sizes(function: Any) -> bool:
    """Whether one of the exercise's sizes is written into the function or a helper of it."""
    values: list[Any] = []
    for each in _with_helpers(function):
        values += [constant for code in _codes(each) for constant in code.co_consts]
        values += [*(each.__defaults__ or ()), *map(each.__globals__.get, global_names(each))]
    shapes = (v.shape if isinstance(v, np.ndarray) else v for v in values)
    sizes = (size for shape in shapes for size in (shape if isinstance(shape, tuple) else [shape]))
    return any(isinstance(size, int | float) and size in EXERCISE_SIZES for size in sizes)


def picks_a_winner(function: Any) -> bool:
    """Whether it looks for a highest score, as the last exercise's yes-or-no `predict` does not."""
    codes = (code for each in _with_helpers(function) for code in _codes(each))
    return any("max" in name or "arg" in name for code in codes for name in code.co_names)


def _with_helpers(function: Any) -> list[FunctionType]:
    found = [function] if isinstance(function, FunctionType) else []
    for each in found:
        for helper in map(each.__globals__.get, global_names(each)):
            if not isinstance(helper, FunctionType) or helper in found:
                continue
            if is_theirs(helper.__code__.co_filename):
                found.append(helper)
    return found


def _codes(function: Any) -> Iterator[CodeType]:
    """A function's code, and that of the comprehensions and functions inside it."""
    codes = [function.__code__] if isinstance(function, FunctionType) else []
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        yield code
