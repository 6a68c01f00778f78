"""What a learner's code finds under a name that its file has not set."""

import builtins
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from ...logistic import sigmoid

Namespace = dict[str, Any]

# The course's helper file, and a progress bar: solutions use them but do not come with them.
HELPERS: Namespace = {
    "sigmoid": sigmoid,
    "sigmoidGradient": lambda z: sigmoid(z) * sigmoid(-z),
    "tqdm": lambda items, *_, **__: items,
}
PYTHON_2 = {"xrange": range, "input": str, "raw_input": str}


class Unavailable(BaseException):
    """The code needs something that is not here. A learner's `except Exception` lets it by."""


class Fallbacks(dict[str, Any]):
    """A file's builtins. Python looks here last, so imports and data wait until they are needed."""

    def __init__(self, scope: Namespace, shared: Namespace) -> None:
        super().__init__(vars(builtins) | PYTHON_2)
        self.scope = scope
        self.shared = shared  # the other files' functions, which notebooks get with %run
        self.imports: dict[str, Callable[[], Any]] = {}
        self.data: dict[str, CodeType | None] = {}  # set by running the file; how, if that is cheap
        self.failed_star = ""  # the error of a `from ... import *`, which may have held any name

    def forget(self, name: str) -> None:
        for names in (self, self.scope, self.imports, self.data):
            names.pop(name, None)

    def __missing__(self, name: str) -> Any:
        if name in self.imports:
            self[name] = self.imports[name]()
            return self[name]
        if recipe := self.data.get(name):
            return eval(recipe, self.scope)
        if name in self.data:
            raise Unavailable(
                f"It reads `{name}`, which only running the whole file would set. "
                "Pass it in, or work it out from the arguments."
            )
        if self.failed_star and name not in self.shared and name not in HELPERS:
            raise Unavailable(f"It needs `{name}`. {self.failed_star}")
        return (HELPERS | self.shared)[name]


class MissingModule(ModuleType):
    """The course's helpers stand in for its own."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name not in HELPERS:
            raise Unavailable(self.__doc__)
        return HELPERS[name]

    def __call__(self, *_: Any, **__: Any) -> Any:
        raise Unavailable(self.__doc__)
