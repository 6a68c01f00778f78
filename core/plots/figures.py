"""Figures to download, as PNG. The pages' live charts do not use Matplotlib: it is too slow."""

import io
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import DIGITS, Array, Matrix
from ..evaluation import Score
from . import pictures

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def digits_figure(X: Matrix) -> bytes:
    return _picture_figure(pictures.grid(pictures.digit_pictures(X), 10), "Handwritten digits")


def weights_figure(theta: Matrix) -> bytes:
    sheet = pictures.grid(pictures.weight_pictures(theta), 5 if len(theta) <= 25 else 15)
    return _picture_figure(sheet, "Weights: blue counts for, orange against")


def lambda_figure(lams: Sequence[float], accuracies: Mapping[str, Sequence[float]]) -> bytes:
    figure = _figure(7, 4.5)
    axes = figure.subplots()
    styles = zip((pictures.BLUE, pictures.ORANGE, pictures.GREEN), "os^", strict=False)
    for (name, values), (colour, marker) in zip(accuracies.items(), styles, strict=True):
        axes.semilogx(lams, values, marker=marker, color=colour, label=name)
    axes.set(xlabel="λ", ylabel="Accuracy", title="One-vs-all accuracy against λ")
    axes.yaxis.set_major_formatter("{x:.1%}")
    axes.legend()
    return _png(figure)


def confusion_figure(score: Score, title: str) -> bytes:
    figure = _figure(6, 6)
    axes = figure.subplots()
    shares = np.sqrt(score.confusion / score.confusion.max())
    axes.imshow(pictures.shade(shares, (pictures.WHITE, pictures.SKY)))
    for (truth, predicted), count in np.ndenumerate(score.confusion):
        axes.text(predicted, truth, str(count or ""), ha="center", va="center")
    axes.set(xticks=range(DIGITS), yticks=range(DIGITS), xlabel="Read as", ylabel="True digit")
    axes.set_title(f"{title}: {score.accuracy:.2%}")
    return _png(figure)


def _picture_figure(picture: Array, title: str) -> bytes:
    figure = _figure(7, 0.5 + 7 * picture.shape[0] / picture.shape[1])
    axes = figure.subplots()
    axes.imshow(picture, interpolation="nearest")
    axes.set(title=title, xticks=[], yticks=[])
    return _png(figure)


def _figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure  # slow to load, and pyplot is not thread-safe

    return Figure((width, height), layout="constrained")


def _png(figure: "Figure") -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=150)
    return stream.getvalue()
