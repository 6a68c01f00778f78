"""The statements in a learner's scripts and notebooks. Nothing here runs them."""

import ast
import keyword
import re
import warnings
from collections.abc import Sequence
from importlib.util import decode_source
from pathlib import Path

import nbformat
from charset_normalizer import from_bytes

from ...errors import InputError
from ..files import PYTHON, files_in

MAX_FILES = 200
MAX_BYTES = 100_000_000  # a notebook full of plots has a tenth of this
NOT_PYTHON_3 = re.compile(
    r"(\s*(?:(?:if|for|else)\b[^:]*:\s*)?)(?:[%!?]|print\b|\w+ *= *[%!]|[\w.]+\?)"
)
NEW_STATEMENT = re.compile(r"^(?=[A-Za-z_@])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
PYLAB = re.compile(r"^%pylab.*", re.MULTILINE)


class DamagedNotebook(InputError):
    """The other files can be checked without it."""


def find_files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        files += [f for f in files_in(path) if f.suffix in PYTHON] if path.is_dir() else [path]
    if len(files) > MAX_FILES:
        raise InputError(f"There are over {MAX_FILES} files. Name the folder of the one exercise.")
    return files


def statements(path: Path, name: str) -> list[tuple[str, ast.stmt]]:
    """Each with its place: the file's name, and the cell in a notebook."""
    code = _text(path)
    cells = _cells(code, name) if path.suffix == ".ipynb" else [(name, code)]
    return [(place, node) for place, cell in cells for node in _parse(cell, place)]


def _text(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path.name}: there is no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path.name}: this is over {MAX_BYTES // 10**6} MB.")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path.name}: {error.strerror}.") from error
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeError):  # Python 2 let comments be in any encoding
        return str(from_bytes(content).best() or "").replace("\r\n", "\n")


def _cells(content: str, name: str) -> list[tuple[str, str]]:
    try:
        cells = nbformat.convert(nbformat.reader.reads(content), 4).cells if content else []
        numbered = enumerate(cells, start=1)
        code = ((n, cell) for n, cell in numbered if cell.cell_type == "code")
        return [(f"{name}, cell {n}", "".join(cell.source)) for n, cell in code]
    except Exception as error:  # nbformat has no one error for a damaged notebook
        raise DamagedNotebook(f"{name}: this is not a notebook that can be read.") from error


def _parse(code: str, place: str, whole: bool = True) -> list[ast.stmt]:
    """A statement that will not parse spoils only itself."""
    try:
        return _without_magics(PYLAB.sub("from numpy import *; import numpy as np", code))
    except (SyntaxError, ValueError) as error:
        line, message = getattr(error, "lineno", 1), getattr(error, "msg", error)
        problem = f"{place}, line {line}: {type(error).__name__}: {message}"
    if not whole:
        return _stand_in(code, problem)
    found, lines_before = [], 0
    for statement in NEW_STATEMENT.split(code):
        found += _parse("\n" * lines_before + statement, place, whole=False)
        lines_before += statement.count("\n")
    return found


def _without_magics(code: str) -> list[ast.stmt]:
    """Each magic or Python 2 print that the parser stops at becomes `pass`."""
    lines = code.split("\n")
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if isinstance(error, IndentationError) and any("\t" in line for line in lines):
                lines = [line.expandtabs() for line in lines]
                continue
            if not (found := NOT_PYTHON_3.match(lines[at])):
                raise
            text, lines[at] = lines[at], found[1] + "pass"
            while at + 1 < len(lines) and _goes_on(text):
                at += 1
                text, lines[at] = text + lines[at], ""


def _goes_on(text: str) -> bool:
    code = re.sub(r"'[^']*'|\"[^\"]*\"|#.*", "", text)
    return code.endswith("\\") or sum(map(code.count, "([")) > sum(map(code.count, ")]"))


def _stand_in(code: str, problem: str) -> list[ast.stmt]:
    """A function that raises the syntax error, and has the same names, to be recognised by."""
    if not (header := re.match(r"\s*def +(\w+) *\(?([^)\n]*)", code)):
        return []

    def names(pattern: str, text: str) -> list[str]:
        found = dict.fromkeys(re.findall(pattern, text, re.ASCII))
        return [f"{name}_" if keyword.iskeyword(name) else name for name in found]

    parameters = ", ".join(names(r"(?:^|,)\s*([A-Za-z_]\w*)", header[2]))
    words = ".".join(names(r"[A-Za-z_]\w*", re.sub(r'(?s:""".*?""")|#.*', "", code))[:100])
    body = f"_ = lambda: _.{words}; raise SyntaxError({problem!r})"
    try:
        return ast.parse(f"def {header[1]}({parameters}): {body}").body
    except SyntaxError:
        return []
