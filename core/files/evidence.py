"""Reading someone's digits in the way that the convolutional network makes most sense of.

If no reading makes sense, or two do, they are refused with the reason, unless they are trusted.
"""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..arrays import DIGITS, Array, Labels, Matrix
from ..digits import Digits
from ..errors import InputError
from ..logistic import softmax
from ..models import bundled
from ..pixels import to_pictures
from . import shades
from .assumptions import Assumptions, labels_of, pixels_of, raw_labels, to_digits, upright
from .datasets import Table, find_tables, unused_labels
from .formats import words
from .formats.variables import Variable, describe, read_variables
from .sources import Source

SAMPLE = 200
DIGIT_LIKE = 0.75  # the mean chance of being a digit: real sets get over 0.9, letters under 0.6
AGREES = 0.7  # with true labels it agrees more, even in unusual hands, and with others a tenth
SINGLED_OUT = 3  # times as often right as any other labels, on the pictures where they differ
NO_LABEL = 99  # stands for any value that is not one, and agrees with no digit
PREDICTED = re.compile(r"pred|hat\b|guess", re.IGNORECASE)
CHOICES = (
    "pictures",
    "labels",
    "spare_column",
    "labelled",
    "standardised",
)  # guesses build on them


class Doubtful(InputError):
    """The digits could be read, but the evidence is against the result."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"{reason} If you know better, pass trusted=True in Python, or --assume trusted=true "
            "on the command line."
        )
        self.reason = reason


@dataclass(frozen=True, eq=False, kw_only=True)
class ImportedDigits(Digits):
    table: Table
    assumed: Assumptions
    corrections: dict[str, Any]  # the assumptions that were given, not guessed

    @property
    def footprint(self) -> int:
        """Bytes of memory. The pictures are the table's own numbers, unless they were remade."""
        is_copy = not np.may_share_memory(self.table.rows, self.pictures)
        return self.table.footprint + (self.pictures.nbytes if is_copy else 0)


def read_digits(*sources: Source, **corrections: Any) -> ImportedDigits:
    """Any field of `Assumptions` may be given, where the guess is wrong."""
    return find_digits(read_variables(sources), **corrections)


def find_digits(variables: list[Variable], **corrections: Any) -> ImportedDigits:
    chosen = {name: corrections[name] for name in CHOICES if name in corrections}
    tables = find_tables(variables, chosen.get("pictures"), chosen.get("labels"))
    guessed, pixels, chances = _guess_pictures(tables[0], chosen)
    table, guessed, rivals = _guess_labels(tables, pixels, chances, guessed, chosen)
    assumed = replace(guessed, **corrections)
    if assumed.labelled:
        labels_of(table, assumed)  # one that is no digit at all is the plainest fault
    # A correction may rescue a doubtful guess, and may overrule a sound one.
    doubt = None if assumed.trusted else _doubt(table, pixels, chances, guessed, rivals, chosen)
    if doubt and assumed != guessed:
        chances = _chances(pixels[_picked(len(pixels))], assumed)
        doubt = _doubt(table, pixels, chances, assumed, rivals, chosen)
    if doubt:
        raise Doubtful(doubt)
    digits = to_digits(table, assumed)
    return ImportedDigits(
        digits.pictures,
        digits.y,
        digits.paper,
        digits.ink,
        table=table,
        assumed=assumed,
        corrections=corrections,
    )


def _guess_pictures(table: Table, chosen: dict[str, Any]) -> tuple[Assumptions, Array, Matrix]:
    """With all the pixels, and what the convolutional network makes of the sample."""
    spare_column = chosen["spare_column"] if "spare_column" in chosen else _spare_column(table)
    assumed = Assumptions(pictures=table.source.name, spare_column=spare_column)
    picked = _picked(len(table.rows))
    standardised = shades.is_standardised(pixels_of(table, assumed)[picked])
    assumed = replace(assumed, standardised=chosen.get("standardised", standardised))
    pixels = pixels_of(table, assumed)
    sample = pixels[picked]
    paper, ink = shades.levels(to_pictures(sample))
    if paper == ink:
        raise InputError(f"The pixels of {table.source} are {paper:g}, so there are no digits.")
    assumed = replace(assumed, paper=paper, ink=ink)
    assumed = replace(
        assumed, reframed=not shades.has_mnists_margin(upright(sample, assumed).shades)
    )
    ways = [replace(assumed, by_columns=by_columns) for by_columns in (False, True)]
    chances = {way: _chances(sample, way) for way in ways}
    surest = max(ways, key=lambda way: chances[way].max(axis=1).mean())
    return surest, pixels, chances[surest]


def _guess_labels(
    tables: list[Table],
    pixels: Array,
    chances: Matrix,
    assumed: Assumptions,
    chosen: dict[str, Any],
) -> tuple[Table, Assumptions, list[str]]:
    """With the names of any other labels that fit as well."""
    if tables[0].labels is None and not tables[0].has_spare_column:
        return tables[0], assumed, []
    picked, read = _picked(len(pixels)), chances.argmax(axis=1)
    options = [_Labelling.best(table, assumed, picked, read) for table in tables]
    fitting = [each for each in options if each.agreement >= AGREES]
    fitting = [each for each in fitting if not PREDICTED.search(each.name)] or fitting
    if fitting[1:]:
        fitting = _contest(fitting, pixels)
    best = fitting[0] if fitting else max(options, key=lambda each: each.agreement)
    # One value throughout, and not the digit shown, is a bias column or a placeholder.
    is_filler = (
        not fitting
        and len(pixels) > 1
        and not np.ptp(raw_labels(best.table, assumed).astype(float))
    )
    labelled = chosen.get("labelled", "labels" in chosen or not is_filler)
    assumed = replace(best.assumed, labelled=labelled, shifted=labelled and best.assumed.shifted)
    return best.table, assumed, [each.name for each in fitting[1:]]


@dataclass(frozen=True, eq=False)
class _Labelling:
    table: Table
    assumed: Assumptions
    y: Array
    agreement: float

    @property
    def name(self) -> str:
        return self.table.labels_name or ""

    @classmethod
    def best(cls, table: Table, assumed: Assumptions, picked: Labels, read: Labels) -> "_Labelling":
        raw = raw_labels(table, assumed)
        labels = np.where(np.isin(raw, range(DIGITS + 1)), raw, NO_LABEL).astype(np.int8)
        as_shifted = np.mean(labels[picked] - 1 == read)
        shifted = bool(labels.min() >= 1 and as_shifted > 0.5 and np.ptp(labels) > 0)
        y = labels - 1 if shifted else np.where(labels == 10, 0, labels)
        assumed = replace(assumed, labels=table.labels_name, labelled=True, shifted=shifted)
        return cls(table, assumed, y, float(np.mean(y[picked] == read)))


def _contest(options: list[_Labelling], pixels: Array) -> list[_Labelling]:
    """The best on the pictures where they differ, and any others that it does not rule out."""
    disputed = np.flatnonzero(np.any([each.y != options[0].y for each in options], axis=0))
    if not disputed.size:
        return options[:1]
    disputed = disputed[_picked(len(disputed))]
    read = _chances(pixels[disputed], options[0].assumed).argmax(axis=1)
    best = max(options, key=lambda each: np.sum(each.y[disputed] == read))
    kept = [best]
    for other in options:
        wins, losses = (
            np.sum((a.y[disputed] == read) & (b.y[disputed] != read))
            for a, b in ((best, other), (other, best))
        )
        if (other.y != best.y).any() and wins < SINGLED_OUT * (losses + 1):
            kept.append(other)
    return kept


def _doubt(
    table: Table,
    pixels: Array,
    chances: Matrix,
    assumed: Assumptions,
    rivals: list[str],
    chosen: dict[str, Any],
) -> str | None:
    """What speaks against this reading."""
    picked, agreement = _picked(len(pixels)), 0.0
    if assumed.labelled:
        agreement = np.mean(labels_of(table, assumed)[picked] == chances.argmax(axis=1))
    recognised = chances.sum(axis=1).mean()
    if agreement < AGREES and recognised < DIGIT_LIKE:
        return (
            f"The pictures in {table.source} do not look like digits: the convolutional network "
            f"takes only {recognised:.0%} of them for one. They may be letters or noise, or their "
            "pixels may be out of order."
        )
    if stray := shades.first_stray(pixels, assumed.paper, assumed.ink):
        row, column = stray
        place = table.place(row, column + (assumed.spare_column == "first"))
        return (
            f"In {table.source.name}, {place} is {pixels[stray]:g}, but paper is {assumed.paper:g} "
            f"and ink {assumed.ink:g}. Correct that cell, and any like it."
        )
    if assumed.labelled and agreement < AGREES:
        return (
            f"The labels do not match the pictures in {table.source}: the convolutional network "
            f"agrees with only {agreement:.0%} of them. They may be shuffled, or belong to other "
            "pictures, or the pictures may be turned or mirrored."
        )
    if assumed.labelled and rivals:
        return (
            f"{' and '.join([str(assumed.labels), *rivals])} differ, and each could be the labels "
            f"of {table.source}. Choose one as “labels”."
        )
    if "labelled" in chosen:
        return None
    if unused := unused_labels(table):
        return (
            f"{table.source} holds {len(pixels):,} pictures, but {describe(unused)} does not hold "
            "one label for each. Give one set of pictures, alone or with its labels."
        )
    if table.source.words and not assumed.labelled:
        return f"The labels of {table.source} are {words.complaint(table.source.words)}"
    return None


def _picked(count: int) -> Labels:
    return np.random.default_rng(0).permutation(count)[:SAMPLE]


def _chances(pixels: Array, assumed: Assumptions) -> Matrix:
    """(m, 10). What a row lacks of 1 is the chance that it is not a digit."""
    low, high = sorted((assumed.paper, assumed.ink))
    tame = pixels.clip(low, high, dtype=np.float32)
    return softmax(bundled.convnet().scores(upright(tame, assumed).X))[:, :DIGITS]


def _spare_column(table: Table) -> Literal["first", "last"] | None:
    """The end that looks more like labels and less like a corner of the picture."""
    if not table.has_spare_column:
        for end, beside in table.rows[:, [0, 1, -1, -2]].T.reshape(2, 2, -1):
            if np.isin(end, range(11)).all() and len(np.unique(end)) > 4 and not np.ptp(beside):
                raise InputError(
                    f"{table.source} seems to have a column of labels, which leaves one pixel too "
                    "few for a square picture. Is a column missing?"
                )
        return None
    inner = table.rows[:, [1, -2]].astype(float)
    ends = table.rows[:, [0, -1]].astype(float)
    is_label = np.isin(ends, range(11)).mean(axis=0)
    stands_out = (ends != np.median(inner)).mean(axis=0)
    first, last = is_label + stands_out
    return "first" if first >= last else "last"
