"""One call of a learner's function, as if its file had been run on the case."""

import contextlib
import inspect
import re
import traceback
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any

import numpy as np

from ..identifying import script
from ..identifying.candidates import Candidate
from ..identifying.inspection import is_theirs
from ..identifying.roles import TUNING, Role, is_named
from ..judging.runs import CannotCheck, LearnerError, TimedOut
from ..loading.names import Unavailable
from ..reference.cases import OF_Z, Part
from .forms import Form
from .limits import TimeUp, time_limit

# Errors that right code raises when it is given other types or libraries than it was written for.
NOT_THEIR_FAULT = {
    r"'numpy.ndarray' object has no attribute '(values|iloc|loc|to_numpy|as_matrix|columns)'": (
        "It expects pandas tables. Begin it with np.asarray(...), and it can be checked."
    ),
    r"'(range|map|zip|dict_\w+)' object|'range' and|'list' and 'range'|not \"range\"": (
        "This may be right in Python 2. Put list(...) around the range, map or zip."
    ),
    r"module 'scipy\S*' has no attribute|was removed in|has been removed": (
        "It was written for an older library. Bring that line up to date."
    ),
    r"^(ModuleNotFoundError|ImportError|FileNotFoundError)|not found\.$": (
        "That is not here. Pass in what it needs, or install it."
    ),
}


class TooSlow(CannotCheck):
    """No other form is tried after this, since each would take as long."""


def call(
    candidate: Candidate,
    form: Form,
    values: dict[Role, Any],
    repairs: Mapping[Any, Any],
    seconds: float,
) -> Any:
    passed: dict[str, Any] = {name: values[role] for name, role in form.roles.items()} | _switches(
        candidate
    )
    try:
        with _with_globals(candidate, values, repairs), time_limit(seconds):
            instance = _instance(candidate, values)
            function = (
                getattr(instance, candidate.function.name) if instance else candidate.function.value
            )
            if candidate.part in OF_Z:
                return (np.vectorize(function) if form.one_by_one else function)(values[Role.X])
            if form.one_by_one:
                [name] = [name for name, role in form.roles.items() if role is Role.X]
                return [np.squeeze(function(**passed | {name: row})) for row in passed[name]]
            returned = function(**passed)
            if instance is not None and candidate.part is Part.TRAINING:
                return returned, *vars(instance).values()
            return returned
    except Unavailable as error:
        raise CannotCheck(str(error).strip()) from None
    except TimeUp as error:
        message = f"{_place(error)}still running after {seconds:g} seconds."
        if script.may_loop_for_ever(candidate.function):
            raise TimedOut(message) from None
        raise TooSlow(f"{message} It may only be slow: try fewer iterations.") from None
    except (Exception, SystemExit) as error:
        if isinstance(error, NotImplementedError | NameError) and not candidate.body.is_finished:
            return None
        raise _failure(error, candidate) from None


def _switches(candidate: Candidate) -> dict[str, Any]:
    """Such as `return_grad=False`, which must be on for there to be anything to check."""
    is_gradient = candidate.part in (Part.GRADIENT, Part.NETWORK_GRADIENT)
    wanted = r"(use|with|is)?(reg|penal).*" + (r"|(?!.*(no|check)).*grad.*" if is_gradient else "")
    off = (each.name for each in candidate.body.parameters if each.default is False)
    return {name: True for name in off if is_named(name, wanted)}


def _failure(error: BaseException, candidate: Candidate) -> Exception:
    problem = f"{type(error).__name__}: {error}"
    message = str(error) if isinstance(error, SyntaxError) else _place(error) + problem
    for pattern, advice in NOT_THEIR_FAULT.items():
        if re.search(pattern, problem):
            return CannotCheck(f"{message}\n{advice}")
    if isinstance(error, NotImplementedError):
        return CannotCheck(f"{message}\nIt needs a function that is not written yet.")
    if not (frames := _their_frames(error)):
        return CannotCheck(f"The check could not call it: {problem}")
    if isinstance(error, AttributeError) and isinstance(error.obj, candidate.function.owner or ()):
        return CannotCheck(f"{message}\nThe check cannot set that. Pass it as an argument.")
    lines = [frame.lineno or 0 for frame in frames]
    if "optimize" in traceback.extract_tb(error.__traceback__)[-1].filename:
        lines.append(9_999)  # deep in an optimiser, so the function that it was given has run
    return LearnerError(message, sum(line / 1e4**depth for depth, line in enumerate(lines[:3])))


def _their_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [f for f in traceback.extract_tb(error.__traceback__) if is_theirs(f.filename)]


def _place(error: BaseException) -> str:
    frames = _their_frames(error)
    return f"{frames[-1].filename}, line {frames[-1].lineno}: " if frames else ""


@contextlib.contextmanager
def _with_globals(
    candidate: Candidate, values: dict[Role, Any], repairs: Mapping[Any, Any]
) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        for scope, name, value in candidate.body.globals:
            if (role := candidate.outside.get(name)) in values:
                value = values[role]
            elif isinstance(value, FunctionType):
                value = repairs.get(value, value)
            else:
                continue
            if name in scope:
                undo.callback(scope.__setitem__, name, scope[name])
            else:
                undo.callback(scope.pop, name, None)
            scope[name] = value
        yield


def _instance(candidate: Candidate, values: dict[Role, Any]) -> Any:
    """An object for a method to belong to, holding the case where the method looks for it."""
    if not (owner := candidate.function.owner):
        return None
    settings = {}
    for name, parameter in inspect.signature(owner).parameters.items():
        fitting = [role for role in values if role.fits(name)]
        if fitting and (parameter.default is parameter.empty or not TUNING & set(fitting)):
            settings[name] = values[fitting[-1] if Role.RATE in fitting else fitting[0]]
    try:
        instance = owner(**settings)
    except Exception:  # it wants something else, which the method may do without
        instance = object.__new__(owner)
    for name in candidate.body.attributes:
        if (role := candidate.outside.get(name)) in values:
            setattr(instance, name, values[role])
    return instance
