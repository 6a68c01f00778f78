"""What can be learnt about a learner's function without calling it."""

import dis
import inspect
import sysconfig
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeGuard

import numpy as np

from ..loading.function import Function
from ..loading.names import Namespace
from .roles import SIZES, Role, is_named

NOT_THEIRS = (str(Path(__file__).parents[2]), sysconfig.get_path("stdlib"))
CALCULATION = r".*(sigmoid|argm|minimi|fmin|rand).*|exp|expit|log|dot|matmul|uniform|normal|fit"


def is_theirs(filename: str) -> bool:
    is_library = "-packages" in filename or filename.endswith(".pyx")
    return not is_library and not filename.startswith(NOT_THEIRS)


class Body:
    """The code of a function, and of the learner's other functions that it calls."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.own = getattr(
            function.value, "pyfunc", getattr(function.value, "__func__", function.value)
        )
        self.helpers = [self.own] if _is_their_function(self.own) else []
        self.globals: list[tuple[Namespace, str, Any]] = []  # where, what name, and its value
        for helper in self.helpers:
            for scope, name, value in self._globals_of(helper):
                self.globals.append((scope, name, value))
                value = getattr(value, "pyfunc", value)
                if _is_their_function(value) and value not in self.helpers:
                    self.helpers.append(value)
            for name in _names(helper.__code__) if function.owner else ():
                method = getattr(function.owner, name, None)
                if _is_their_function(method) and method not in self.helpers:
                    self.helpers.append(method)
        self.codes = [code for helper in self.helpers for code in _nested(helper.__code__)]

    @cached_property
    def parameters(self) -> list[inspect.Parameter]:
        try:
            found = list(inspect.signature(self.own).parameters.values())
        except (TypeError, ValueError):
            found = []
        if isinstance(self.own, np.ufunc):
            return [inspect.Parameter("z", inspect.Parameter.POSITIONAL_ONLY)]
        named = [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
        return [
            each for each in named if not (self.function.owner and each.name in ("self", "cls"))
        ]

    @cached_property
    def attributes(self) -> set[str]:
        """What a method reads from `self`, other than methods."""
        pairs = (pair for code in self.codes for pair in pairwise(dis.get_instructions(code)))
        read = {b.argval for a, b in pairs if a.argval == "self" and b.opname == "LOAD_ATTR"}
        return {name for name in read if not hasattr(self.function.owner, name)}

    @cached_property
    def numbers(self) -> set[float]:
        """Those written into it, its defaults and its globals, with the sizes of arrays."""
        values = [value for code in self.codes for value in code.co_consts]
        values += [value for helper in self.helpers for value in helper.__defaults__ or ()]
        values += [value for _, _, value in self.globals]
        for value in values:
            if isinstance(value, tuple | list | np.ndarray):
                values += value.shape if isinstance(value, np.ndarray) else value[:10]
        return {value for value in values if isinstance(value, int | float)}

    @cached_property
    def is_finished(self) -> bool:
        """Whether it calculates anything. The course's templates only reshape and make zeros."""
        steps = (step for code in self.codes for step in dis.get_instructions(code))
        divides = any(s.opname == "BINARY_OP" and s.argrepr in ("/", "@", "**") for s in steps)
        return divides or self.uses(CALCULATION)

    @property
    def returns_several(self) -> bool:
        pairs = pairwise(dis.get_instructions(self.codes[0])) if self.codes else ()
        builds = ("BUILD_TUPLE", "BUILD_LIST")
        return any(a.opname in builds and b.opname == "RETURN_VALUE" for a, b in pairs)

    @property
    def returns_nothing(self) -> bool:
        pairs = pairwise(dis.get_instructions(self.codes[0])) if self.codes else ()
        returned = [
            b if b.opname == "RETURN_CONST" else a for a, b in pairs if "RETURN" in b.opname
        ]
        return bool(returned) and all(
            s.opname.endswith("CONST") and s.argval is None for s in returned
        )

    def takes(self, role: Role) -> bool:
        return any(role.fits(parameter.name) for parameter in self.parameters)

    def uses(self, pattern: str) -> bool:
        return any(is_named(name, pattern) for code in self.codes for name in code.co_names)

    def has_variable(self, pattern: str) -> bool:
        names = (name for code in self.codes for name in (*code.co_varnames, *code.co_cellvars))
        return any(is_named(name, pattern) for name in names) or self.uses(pattern)

    def _globals_of(self, helper: FunctionType) -> Iterator[tuple[Namespace, str, Any]]:
        scope, fallbacks = helper.__globals__, helper.__globals__.get("__builtins__")
        steps = (step for code in _nested(helper.__code__) for step in dis.get_instructions(code))
        names = list(dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL"))
        data, shared = getattr(fallbacks, "data", {}), getattr(fallbacks, "shared", {})
        then = self.function.helpers_then if scope is self.own.__globals__ else {}
        for name in names:
            if name in scope:
                value = then.get(name, scope[name])
                yield scope, name, value
                if isinstance(value, ModuleType) and value.__name__ == "__main__":
                    members = _names(helper.__code__) & vars(value).keys()
                    yield from ((vars(value), each, vars(value)[each]) for each in sorted(members))
            elif name in data:
                if not any(role.fits(name) for role in SIZES):  # else it is supplied itself
                    needs = getattr(data[name], "co_names", ())
                    names += [each for each in needs if each not in names]
                yield scope, name, None
            elif name in shared and name not in getattr(fallbacks, "imports", {}):
                yield scope, name, shared[name]


def _is_their_function(value: Any) -> TypeGuard[FunctionType]:
    return isinstance(value, FunctionType) and is_theirs(value.__code__.co_filename)


def _names(code: CodeType) -> set[str]:
    return {name for each in _nested(code) for name in each.co_names}


def _nested(code: CodeType) -> list[CodeType]:
    """With the code of the comprehensions and functions inside it."""
    codes = [code]
    for each in codes:
        codes += [constant for constant in each.co_consts if isinstance(constant, CodeType)]
    return codes
