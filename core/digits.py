"""Sets of digits, and the ones derived from the bundled MNIST."""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from .arrays import DIGITS, Array, Labels, Matrix, as_labels, as_number, as_pictures, read_only
from .errors import InputError
from .pixels import FEATURES, MNIST_SIDE, to_features
from .threads import on_every_core

DATA = Path(__file__).resolve().parent.parent / "data"
COURSE_EXAMPLES_PER_DIGIT = 500
VALIDATION = range(6_000, 16_000)  # MNIST training images that the course never reaches
BATCH = 500  # pictures converted at a time, so that floats never exist for all at full size
LARGE = 10_000  # a set of more is worth sharing between the cores

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Digits:
    """Pictures kept as they came, usually bytes. `X` holds them as the course's rows."""

    pictures: Array  # (m, side, side)
    y: Labels | None  # (m,) digits 0-9, or None for pictures that came without
    paper: float = 0  # the pixel values that become 0
    ink: float = 255  # and 1 in X
    floats: Matrix | None = field(default=None, kw_only=True)  # X, once `unpacked`

    def __post_init__(self) -> None:
        object.__setattr__(self, "pictures", read_only(as_pictures(self.pictures)))
        if self.y is not None:
            object.__setattr__(self, "y", read_only(as_labels(self.y, len(self))))
        for shade in ("paper", "ink"):
            object.__setattr__(self, shade, as_number(getattr(self, shade), shade))
        if self.paper == self.ink:
            raise InputError(f"Paper and ink must differ, but both are {self.ink:g}.")

    def __len__(self) -> int:
        return len(self.pictures)

    def __getitem__(self, which: int | slice | Array) -> "Digits":
        if isinstance(which, int | np.integer):
            which = np.array([which])
        y = None if self.y is None else self.y[which]
        return Digits(self.pictures[which], y, self.paper, self.ink)

    @cached_property
    def X(self) -> Matrix:
        """(m, 400) floats in the course's pixel order."""
        return read_only(self.rows()) if self.floats is None else self.floats

    def unpacked(self) -> Self:
        """The same digits holding their float rows: five times the memory, but quicker to score."""
        return self if self.floats is not None else replace(self, floats=read_only(self.rows()))

    @property
    def shades(self) -> Matrix:
        """The pictures at their own size, from 0 for paper to 1 for ink."""
        return (self.pictures.astype(float) - self.paper) / (self.ink - self.paper)

    @property
    def labels(self) -> Labels:
        """`y`, for work that cannot do without it."""
        if self.y is None:
            raise InputError("These digits have no labels, so they can be predicted and no more.")
        return self.y

    def rows(self, dtype: DTypeLike = np.float64) -> Matrix:
        """A fresh X that is not kept, for large sets: floats take far more room than bytes."""
        X = np.empty((len(self), FEATURES), dtype)

        def fill(part: slice) -> None:
            X[part] = to_features(self[part].shades)

        self._by_parts(fill)
        return X

    def in_batches(self, work: Callable[[Matrix], Array]) -> Array:
        """`work` on X in pieces that take little memory, with its answers joined up."""

        def rows_of(part: slice) -> Matrix:
            return self[part].X if self.floats is None else self.floats[part]

        return np.concatenate(self._by_parts(lambda part: work(rows_of(part))))

    def _by_parts(self, work: Callable[[slice], T]) -> list[T]:
        parts = [slice(start, start + BATCH) for start in range(0, len(self), BATCH)]
        return list(on_every_core(work, parts) if len(self) > LARGE else map(work, parts))


def load_digits(name: str = "course") -> Digits:
    """One of "course" (5,000), "validation" (10,000), "test" (10,000) or "full" (60,000)."""
    match str(name):
        case "course":
            return _mnist("train", _course_indices())
        case "validation":
            return _mnist("train", np.array(VALIDATION))
        case "test":
            return _mnist("test", np.arange(10_000))
        case "full":
            return _mnist("train", np.arange(60_000))
    raise InputError(f"There is no set named {name!r}: choose course, validation, test or full.")


def training_sample(count: int) -> Digits:
    """`count` of the 60,000: the course's first, and the validation set only when none is left."""
    course = _course_indices().reshape(DIGITS, -1).T.ravel()  # 0 to 9 in turn, to stay balanced
    others = np.setdiff1d(np.arange(60_000), np.r_[course, VALIDATION])
    return _mnist("train", np.r_[course, others, VALIDATION][:count])


def _course_indices() -> Labels:
    y = _labels("train")
    return np.concatenate([np.where(y == k)[0][:COURSE_EXAMPLES_PER_DIGIT] for k in range(DIGITS)])


def _labels(part: str) -> Labels:
    with np.load(DATA / "mnist.npz") as mnist:
        return mnist[f"{part}_labels"]


def _mnist(part: str, indices: Labels) -> Digits:
    """Unpacks only as far as the highest index: a tenth of the file for the course's digits."""
    with zipfile.ZipFile(DATA / "mnist.npz") as mnist, mnist.open(f"{part}_images.npy") as file:
        np.lib.format.read_magic(file)
        np.lib.format.read_array_header_1_0(file)
        pictures = np.empty((int(indices.max()) + 1, MNIST_SIDE, MNIST_SIDE), np.uint8)
        for start in range(0, len(pictures), BATCH):
            batch = pictures[start : start + BATCH].ravel()
            batch[:] = np.frombuffer(file.read(batch.size), np.uint8)
    return Digits(pictures[indices], _labels(part)[indices])
