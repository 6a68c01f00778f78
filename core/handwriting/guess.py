"""What the convolutional network makes of some ink."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import DIGITS, Matrix
from ..logistic import softmax
from ..models import bundled
from ..pixels import to_features
from .ink import Ink, to_picture

SURE = 0.5  # chosen on pen digits that the network was not trained on


@dataclass(frozen=True, eq=False)
class Guess:
    ink: Ink
    picture: Matrix  # (28, 28)
    digit: int
    confidence: float
    not_a_digit: float

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE


def guess(inks: Sequence[Ink]) -> list[Guess]:
    if not inks:
        return []
    pictures = np.array([to_picture(ink) for ink in inks], np.float32)
    chances = softmax(bundled.convnet().scores(to_features(pictures)))
    return [
        Guess(ink, picture, int(p[:DIGITS].argmax()), float(p[:DIGITS].max()), float(p[DIGITS]))
        for ink, picture, p in zip(inks, pictures, chances, strict=True)
    ]
