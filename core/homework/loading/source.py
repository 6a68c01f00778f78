"""The statements in a learner's scripts and notebooks. Nothing here runs them."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from ...errors import InputError
from ...files import sources
from ...files.formats import text

MAX_FILES = 200
SUFFIXES = (".py", ".ipynb")
NOT_PYTHON_3 = re.compile(r"^([ \t]*)(?:[%!?]|print[ \t]+[^(=\s]|\w+ *= *[%!]).*$", re.MULTILINE)
NEW_STATEMENT = re.compile(r"^(?=[A-Za-z_@])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)


@dataclass
class Module:
    name: str
    statements: list[tuple[str, ast.stmt]] = field(default_factory=list)  # each with its place
    unreadable: dict[str, str] = field(default_factory=dict)  # a def line: its syntax error


def find_files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        if path.is_dir():
            files += sorted(_solutions_in(path))
        elif path.suffix == ".m":
            raise InputError(f"{path.name}: Octave code is not run. Type its results on /check.")
        else:
            files.append(path)
    if len(files) > MAX_FILES:
        raise InputError(f"There are over {MAX_FILES} files. Name the folder of the one exercise.")
    return files


def read_module(path: Path) -> Module:
    module = Module(path.stem)
    if path.is_file() and not path.stat().st_size:
        return module
    code = "\n".join(text.lines(sources.load(path)))
    for place, cell in _cells(path, code) if path.suffix == ".ipynb" else [(path.name, code)]:
        _parse(cell, place, module)
    return module


def _solutions_in(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith(".") or (path / "pyvenv.cfg").exists():
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _solutions_in(path)
        elif path.suffix in SUFFIXES:
            yield path


def _cells(path: Path, content: str) -> list[tuple[str, str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            cells = nbformat.reads(content, as_version=4).cells
        numbered = enumerate(cells, start=1)
        return [(f"{path.name}, cell {n}", c.source) for n, c in numbered if c.cell_type == "code"]
    except Exception as error:  # nbformat has no one error for a damaged notebook
        raise InputError(f"{path.name}: this is not a notebook that can be read.") from error


def _parse(code: str, place: str, module: Module, whole: bool = True) -> None:
    """Magics and Python 2 prints are skipped, and so is any one statement that will not parse."""
    for attempt in (code, NOT_PYTHON_3.sub(r"\1pass", code).expandtabs()):
        try:
            with warnings.catch_warnings(action="ignore"):
                module.statements += [(place, node) for node in ast.parse(attempt).body]
            return
        except SyntaxError as error:
            problem = f"{place}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    if whole:
        lines_before = 0
        for statement in NEW_STATEMENT.split(code):
            _parse("\n" * lines_before + statement, place, module, whole=False)
            lines_before += statement.count("\n")
    elif definition := re.match(r"\s*def (\w.*)", code):
        module.unreadable[definition[1]] = problem
