"""Printing mathematics where the output cannot hold it, as a Windows pipe in cp1252 cannot."""

import codecs
import io
import sys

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


def spell_what_cannot_be_printed() -> None:
    """The encoding stays, since whatever reads the output expects it."""
    codecs.register_error("digit-lab", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="digit-lab")


def _spell(error: UnicodeError) -> tuple[str, int]:
    """The course's symbols by name, and anything else as its escape."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return SPELLINGS.get(character, ascii(character)[1:-1]), error.start + 1
