"""A learner's definitions, without the plots, training and prompts around them."""

import ast
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any
from unittest.mock import MagicMock

from .function import Function, functions_in
from .names import HELPERS, Fallbacks, MissingModule, Namespace, Unavailable
from .old_code import modernised
from .source import DamagedNotebook, find_files, statements

CHEAP_CALLS = {"vectorize", "partial", "getLogger", "finfo", "float", "int", "len", "range", "list"}
CHEAP_CALLS |= {"array", "arange", "eye", "zeros", "ones", "shape", "size", "sqrt", "unique"}
CHANGING_CALLS = {"append", "extend", "insert", "update", "fill"}
SCREEN_MODULES = {"matplotlib", "seaborn", "plotly", "IPython"}


def load(paths: Sequence[Path], skipping: Callable[[DamagedNotebook], object]) -> list[Function]:
    """Every definition, in order, with those that a later one replaces."""
    project = _Project(find_files(paths))
    files = []
    for path in project.paths:
        try:
            files.append(project.file(path))
        except DamagedNotebook as error:
            skipping(error)
    functions = [function for file in files for function in file.functions]
    for function in functions:
        function.script = "\n".join(file.text for file in files if function.name in file.text)
    return functions


class _Project:
    def __init__(self, paths: list[Path]) -> None:
        self.paths = [path.absolute() for path in paths]
        self.root = os.path.commonpath([path.parent for path in self.paths] or [Path()])
        self.shared: Namespace = {}
        self._files: dict[Path, _File] = {}

    def file(self, path: Path) -> "_File":
        if path not in self._files:
            self._files[path] = _File(self, path)
            self._files[path].define()
        return self._files[path]

    def module(self, name: str, importer: Path) -> ModuleType | None:
        near = importer.parent.joinpath(*name.split(".")).with_suffix(".py")
        options = [near, *(path for path in self.paths if path.name == near.name)]
        found = next((path for path in options if path.is_file() and path != importer), None)
        return self.file(found).module if found else None


class _File:
    def __init__(self, project: _Project, path: Path) -> None:
        self.project, self.path = project, path
        self.name = Path(os.path.relpath(path, project.root)).as_posix()
        self.module = ModuleType("__main__")
        self.scope = vars(self.module)
        self.fallbacks = self.scope["__builtins__"] = Fallbacks(self.scope, project.shared)
        self.scope["__getattr__"] = self._attribute
        self.functions: list[Function] = []
        self.text = ""

    def define(self) -> None:
        found = statements(self.path, self.name)
        self.text = "\n".join(ast.unparse(statement) for _, statement in found)
        for place, statement in found:
            self._follow(statement, place)
        self.project.shared |= {f.name: f.value for f in self.functions if not f.owner}

    def _follow(self, statement: ast.stmt, place: str) -> None:
        match statement:
            case ast.Import() | ast.ImportFrom():
                for alias in statement.names:
                    self._import(statement, alias)
            case ast.If() | ast.Try() | ast.With():
                for inner in self._branch(statement):
                    self._follow(inner, place)
            case ast.FunctionDef() | ast.ClassDef():
                self._run(statement, place, [statement.name])
            case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value) if _is_cheap(
                value
            ):
                self._run(statement, place, list(_assigned(statement)))
            case _:
                self._skip(statement)

    def _branch(self, statement: ast.If | ast.Try | ast.With) -> list[ast.stmt]:
        if not isinstance(statement, ast.If) or not _is_cheap(statement.test):
            return statement.body
        try:
            is_taken = bool(eval(ast.unparse(statement.test), self.scope))
        except (Exception, Unavailable):
            is_taken = True
        return statement.body if is_taken else statement.orelse

    def _run(self, statement: ast.stmt, place: str, names: list[str]) -> None:
        self._note_uses({name for name in names if name in self.scope}, replaced=True)
        try:
            exec(compile(modernised(statement), place, "exec"), self.scope)
        except (Exception, Unavailable):  # it needs something that was skipped
            self._skip(statement)
            match statement:
                case ast.Assign([ast.Name(name)], value) if name not in _mentioned(value):
                    self.fallbacks.data[name] = compile(ast.Expression(value), place, "eval")
                case ast.FunctionDef(args=arguments) if arguments.defaults:
                    arguments.defaults = [_constant(default) for default in arguments.defaults]
                    arguments.kw_defaults = [d and _constant(d) for d in arguments.kw_defaults]
                    exec(compile(modernised(statement), place, "exec"), self.scope)
                    self.functions += functions_in(names[0], self.scope[names[0]], self.name)
            return
        for name in names:
            self.functions += functions_in(name, self.scope.get(name), self.name)

    def _skip(self, statement: ast.stmt) -> None:
        self._note_uses(_mentioned(statement))
        for name in _assigned(statement):
            # `cost = cost(...)` at the end of a script takes nothing from the code before it.
            is_code = isinstance(self.scope.get(name), ModuleType | FunctionType)
            if not is_code and name not in self.fallbacks.imports:
                self.fallbacks.forget(name)
                self.fallbacks.data[name] = None

    def _note_uses(self, names: set[str], replaced: bool = False) -> None:
        current = {f.name: f for f in self.functions if not f.owner}
        used = [current[name] for name in names & current.keys()]
        helpers = {  # a second sigmoid is a correction, but a second cost may be another exercise's
            name: f.value
            for name, f in current.items()
            if isinstance(f.value, FunctionType) and f.value.__code__.co_argcount > 1
        }
        for function in used:
            if not (replaced and function.helpers_then):
                function.helpers_then = helpers
            if not replaced and isinstance(function.value, FunctionType):
                called = current.keys() & set(function.value.__code__.co_names)
                used += [current[name] for name in called if current[name] not in used]

    def _import(self, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> None:
        package = getattr(statement, "module", None)
        bound = alias.asname or alias.name.split(".")[0]
        whole = self.project.module(".".join(filter(None, [package, alias.name])), self.path)
        parent = self.project.module(package, self.path) if package else None
        self.fallbacks.forget(bound)
        if parent and bound == "*":
            self.scope |= {name: value for name, value in vars(parent).items() if name[0] != "_"}
            theirs = vars(parent)["__builtins__"]
            self.fallbacks.imports |= theirs.imports
            self.fallbacks.data |= dict.fromkeys(theirs.data)
            self.fallbacks.failed_star += theirs.failed_star
        elif parent and alias.name in vars(parent):
            self.scope[bound] = vars(parent)[alias.name]
        elif parent:
            self.fallbacks.imports[bound] = partial(getattr, parent, alias.name)
        elif whole:
            self.scope[bound] = whole
        else:
            source = f"from {package or '.'} " if isinstance(statement, ast.ImportFrom) else ""
            line = f"{source}import {ast.unparse(alias)}"
            if bound == "*":
                self.fallbacks.failed_star += _run_import(line, self.scope)
            elif (package or alias.name).split(".")[0] in SCREEN_MODULES:
                self.fallbacks.imports[bound] = MagicMock
            else:
                self.fallbacks.imports[bound] = partial(_library, line, bound)

    def _attribute(self, name: str) -> Any:
        try:
            return self.fallbacks[name]
        except KeyError:
            raise AttributeError(f"{self.name} has no {name}") from None


def _library(line: str, bound: str) -> Any:
    found: Namespace = {}
    if problem := _run_import(line, found):
        return HELPERS.get(bound) or MissingModule(bound, problem)
    return found[bound]


def _run_import(line: str, scope: Namespace) -> str:
    """What went wrong, if anything."""
    try:
        exec(line, scope)
    except Exception as error:
        return (
            f"`{line}` fails here with {type(error).__name__}: {error}. "
            "Check its spelling, install it, or hand its file in too. "
        )
    return ""


def _is_cheap(value: ast.expr) -> bool:
    calls = (node.func for node in ast.walk(value) if isinstance(node, ast.Call))
    names = {ast.unparse(call).split(".")[-1] for call in calls}
    return isinstance(value, ast.Lambda) or names <= CHEAP_CALLS


def _constant(default: ast.expr) -> ast.expr:
    return default if isinstance(default, ast.Constant) else ast.Constant(None)


def _mentioned(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _assigned(statement: ast.stmt) -> Iterator[str]:
    """The names that it sets, or whose values it changes."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
        return
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), _, ast.Store()):
                yield name
            case ast.Attribute(ast.Name(name), method) if method in CHANGING_CALLS:
                yield name
