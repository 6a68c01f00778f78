"""What the commands share: how they take files, show progress and print mathematics."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ..progress import Progress

BAD_INPUT = 2
FILE = click.Path(path_type=Path)
QUICK_SECONDS = 0.5  # a shorter job would only flash its bar
SPELLINGS = {
    "α": "alpha",
    "δ": "delta",
    "θ": "theta",
    "λ": "lambda",
    "Σ": "sum ",
    "ⱼ": "_j",
    "²": "^2",
    "·": "*",
}


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    """On standard error, if that is a terminal. It is wiped at the end."""
    from tqdm import tqdm

    look = "{desc} {percentage:3.0f}% |{bar:30}| {elapsed}"
    with tqdm(
        desc=doing,
        total=1,
        bar_format=look,
        delay=QUICK_SECONDS,
        miniters=0,
        leave=False,
        disable=None,
    ) as bar:
        yield lambda share: bar.update(share - bar.n)


def spell_what_cannot_be_printed() -> None:
    """For a Windows pipe in cp1252, say. The encoding stays, since its reader expects it."""
    codecs.register_error("digit-lab", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="digit-lab")


def _spell(error: UnicodeError) -> tuple[str, int]:
    """The course's symbols by name, and anything else as its escape."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return SPELLINGS.get(character, ascii(character)[1:-1]), error.start + 1
