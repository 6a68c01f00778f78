"""A learner's functions, without the plots, training and prompts around them."""

import ast
import builtins
import contextlib
import inspect
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

from ...logistic import sigmoid
from .source import Module, find_files, read_module

Namespace = dict[str, Any]

HARMLESS_CALLS = {
    "vectorize",
    "partial",
    "finfo",
    "float",
    "int",
    "array",
    "arange",
    "range",
    "eye",
}
SCREEN_MODULES = {"matplotlib", "seaborn", "plotly", "IPython"}
RELABELLING = re.compile(r"[-+]=? 1\b|% 10\b|\broll\b|== (10|0)\]")
# The course's helper file, and a progress bar: solutions use them but do not come with them.
HELPERS: Namespace = {"sigmoid": sigmoid, "sigmoidGradient": lambda z: sigmoid(z) * sigmoid(-z)}
HELPERS |= {"tqdm": lambda items, *_, **__: items}
BUILTINS = vars(builtins) | HELPERS | {"xrange": range, "input": str, "raw_input": str}


@dataclass
class Solution:
    functions: list[tuple[str, Any]] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    skipped: set[str] = field(default_factory=set)  # names that only running the file would set
    may_relabel: bool = True  # whether code around the functions might add or take away a 1


def load(paths: Sequence[Path]) -> Solution:
    loader = _Loader(find_files(paths))
    for path in loader.files:
        loader.namespace(path)
    # Files from one exercise call each other's functions, sometimes without importing them.
    for namespace in loader.every_namespace:
        for name, function in reversed(loader.solution.functions):
            namespace.setdefault(name, function)
    return loader.solution


class _Loader:
    def __init__(self, files: list[Path]) -> None:
        self.files = files
        self.solution = Solution(may_relabel=False)
        self.every_namespace: list[Namespace] = []
        self._loaded: dict[Path, Namespace] = {}

    def namespace(self, path: Path) -> Namespace:
        if path not in self._loaded:
            module = read_module(path)
            self._loaded[path] = {"__name__": module.name, "__builtins__": BUILTINS}
            self.every_namespace.append(self._loaded[path])
            self._define(module, path)
        return self._loaded[path]

    def _define(self, module: Module, path: Path) -> None:
        statements = [(place, s) for place, node in module.statements for s in _flattened(node)]
        used = {
            node.id
            for _, statement in statements
            if _is_definition(statement)
            for node in ast.walk(statement)
            if isinstance(node, ast.Name)
        }
        own: dict[str, Any] = {}
        for place, statement in statements:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self._import(statement, path, used)
            elif _is_definition(statement):
                own |= self._run(statement, place, path, own)
            else:
                self.solution.skipped |= set(_assigned(statement))
            if not isinstance(statement, ast.FunctionDef) or statement.name == "main":
                self.solution.may_relabel |= bool(RELABELLING.search(ast.unparse(statement)))
        if path in self.files:
            self.solution.functions += [(name.rstrip("'"), value) for name, value in own.items()]
            self.solution.unreadable |= module.unreadable

    def _run(self, statement: ast.stmt, place: str, path: Path, own: Namespace) -> Namespace:
        """The functions that the statement defines."""
        namespace, names, kept = self._loaded[path], list(_assigned(statement)), {}
        if isinstance(statement, ast.FunctionDef):
            _drop_extras(statement)
            earlier = own.get(statement.name)
            arity = len(statement.args.args)
            if isinstance(earlier, FunctionType) and earlier.__code__.co_argcount != arity:
                # A name used again for another job. What came before keeps its own meaning.
                kept = {statement.name + "'" * len(own): earlier}
                namespace = self._loaded[path] = dict(namespace)
                self.every_namespace.append(namespace)
        try:
            exec(compile(ast.Module([statement], []), place, "exec"), namespace)
        except Exception:  # it needed something that was skipped
            self.solution.skipped |= set(names)
            return {}
        values = {name: namespace.get(name) for name in names}
        return kept | {n: v for n, v in values.items() if callable(v) and not inspect.isclass(v)}

    def _import(self, statement: ast.Import | ast.ImportFrom, path: Path, used: set[str]) -> None:
        namespace, is_from = self._loaded[path], isinstance(statement, ast.ImportFrom)
        for alias in statement.names:
            package = getattr(statement, "module", None)
            bound = alias.asname or alias.name.split(".")[0]
            if bound != "*" and bound not in used:
                continue
            own_file = self._beside(package or alias.name, path)
            if not own_file and package:  # from a folder, import a file
                own_file, is_from = self._beside(f"{package}.{alias.name}", path), False
            if own_file:
                names = self.namespace(own_file)
                if not is_from:
                    namespace[bound] = _ModuleView(names)
                elif alias.name == "*":
                    namespace |= {name: value for name, value in names.items() if name[0] != "_"}
                elif alias.name in names:
                    namespace[bound] = names[alias.name]
                else:
                    self.solution.skipped.add(bound)
            elif (package or alias.name).split(".")[0] in SCREEN_MODULES and bound != "*":
                namespace[bound] = MagicMock()
            else:
                self._import_library(statement, alias, namespace, bound)
            is_from = isinstance(statement, ast.ImportFrom)

    def _import_library(
        self, statement: Any, alias: ast.alias, namespace: Namespace, bound: str
    ) -> None:
        alone = type(statement)(**vars(statement) | {"names": [alias]})
        with contextlib.suppress(Exception):
            exec(compile(ast.Module([alone], []), "import", "exec"), namespace)
            return
        if bound not in HELPERS:
            namespace[bound] = _ModuleView({})
            self.solution.skipped.add(bound)

    def _beside(self, module: str, path: Path) -> Path | None:
        near = path.parent.joinpath(*module.split(".")).with_suffix(".py")
        elsewhere = (file for file in self.files if file.name == near.name)
        return (
            near
            if near.is_file() and near != path
            else next((f for f in elsewhere if f != path), None)
        )


class Unavailable(Exception):
    """The code needs something that is not here, so nothing can be said about it."""


class _ModuleView(SimpleNamespace):
    """A learner's module, or one that is missing. The course's helpers stand in for its own."""

    def __init__(self, names: Namespace) -> None:
        super().__init__(**HELPERS | {n: v for n, v in names.items() if not n.startswith("__")})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise Unavailable(f"{name}, from a module that is not here")

    def __call__(self, *_: Any, **__: Any) -> Any:
        raise Unavailable("a function from a module that is not here")


def _flattened(node: ast.stmt) -> Iterator[ast.stmt]:
    """The statement, or the ones under its `if`, `try` or `with`."""
    if isinstance(node, ast.If | ast.Try | ast.With):
        for inner in node.body:
            yield from _flattened(inner)
    else:
        yield node


def _is_definition(statement: ast.stmt) -> bool:
    """A function, a class, or a name for something that takes no real work."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return True
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
        return False
    if isinstance(statement.value, ast.Lambda):
        return True
    calls = [node.func for node in ast.walk(statement.value) if isinstance(node, ast.Call)]
    return all(ast.unparse(call).split(".")[-1] in HARMLESS_CALLS for call in calls)


def _assigned(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _drop_extras(function: ast.FunctionDef) -> None:
    """Annotations and decorators may name things that are not installed, and change no value."""
    function.returns = None
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    function.decorator_list = [d for d in function.decorator_list if "vectorize" in ast.unparse(d)]
