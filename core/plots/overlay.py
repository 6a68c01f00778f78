"""Several training runs on the same axes, which never move, so that the runs can be compared."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import panels, svg
from .axes import Axes, Scale

COLOURS = ("for", "against", "third", "muted")
AXES = Axes(
    Scale([1, 3, 10, 30, 100], log=True), Scale([0.01, 0.03, 0.1, 0.3, 1], ".0%", log=True), 290
)
LEGEND_WIDTH, ROW = 330, 60


@dataclass(frozen=True)
class Trace:
    name: str
    colour: int
    settings: tuple[str, ...]  # in words, and in the same order for every run
    own: Sequence[float]  # accuracy after each iteration, on digits that it trains on
    new: Sequence[float]  # and on others
    remark: str = ""


def new_errors(traces: Sequence[Trace]) -> str:
    return _errors("New digits misread", [(each.new, each.colour) for each in traces])


def own_errors(traces: Sequence[Trace]) -> str:
    return _errors("Training digits misread", [(each.own, each.colour) for each in traces])


def legend(traces: Sequence[Trace]) -> str:
    """Each run is described by the settings that not all of them share."""
    columns = zip(*(each.settings for each in traces), strict=True)
    shared = [column[0] for column in columns if len(set(column)) == 1]
    parts = []
    for place, trace in enumerate(traces):
        top = 10 + ROW * place
        own = [words for words in trace.settings if words not in shared]
        lines = [", ".join(own[:3]), ", ".join([*own[3:], *filter(None, [trace.remark])])]
        parts += [
            svg.dot((7, top), 6, COLOURS[trace.colour]),
            svg.text(20, top, trace.name, "start bold"),
            svg.text(LEGEND_WIDTH, top, f"{1 - trace.new[-1]:.1%} of new misread", "end"),
        ]
        for line, words in enumerate(filter(None, lines), start=1):
            parts.append(svg.text(20, top + 18 * line, words, "start tiny"))
    caption = "How the runs differ" if len(traces) > 1 else "Train again to compare"
    note = f"{'all: ' if len(traces) > 1 else ''}{', '.join(shared)}" if shared else ""
    return panels.panel(LEGEND_WIDTH, caption, *parts, note=note)


def _errors(caption: str, curves: Sequence[tuple[Sequence[float], int]]) -> str:
    parts = []
    for accuracies, colour in curves:
        errors = 1 - np.array(accuracies)
        parts.append(AXES.curve(np.arange(1, len(errors) + 1), errors, COLOURS[colour]))
        parts.append(AXES.dot((len(errors), errors[-1]), COLOURS[colour], 4))
    return AXES.panel(caption, *parts, note="by iteration; log scales, down to 1% or less")
