"""A network's diagram as a frame for the player."""

from collections.abc import Callable
from html import escape

import core
from core.plots import svg
from core.plots.diagram import LOW, NARROW, Diagram


def frame(model: core.Network, picture: Callable[[Diagram], str], words: str) -> str:
    """In both layouts, since the player cannot ask which one the screen needs."""
    wide = svg.tag("div", picture(Diagram(model, LOW)), kind="wide")
    narrow = svg.tag("div", picture(Diagram(model, NARROW)), kind="narrow")
    return wide + narrow + svg.tag("p", escape(words))
