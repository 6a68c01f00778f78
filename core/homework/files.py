"""The files in a folder that may hold a solution."""

from collections.abc import Iterator
from pathlib import Path

PYTHON, OCTAVE = (".py", ".ipynb"), (".m",)
CODE = (*PYTHON, *OCTAVE)
LEFT_BY_SYSTEMS = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in LEFT_BY_SYSTEMS


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, but not in a virtual environment or through a link to a folder."""
    for path in sorted(folder.iterdir()):
        if is_hidden(path.name) or (path / "pyvenv.cfg").exists():
            continue
        if path.is_dir() and not path.is_symlink():
            yield from files_in(path)
        elif path.is_file():
            yield path
