"""A network as units and connections: where each stands, and how brightly it is drawn."""

from dataclasses import dataclass

import numpy as np

from ..arrays import DIGITS, Labels, Matrix, Vector
from ..network import Network
from . import panels, svg
from .remembering import for_recent_models

MAX_UNITS = 26  # of a hidden layer: more would be too small to tap
FEW_UNITS = 12  # where layers stand so close that each has room for only one column
MAX_CONNECTIONS = 45  # between two layers: more would be a grey fog
ASIDE = 0.16  # the opacity of a connection that is not the one being followed


@dataclass(frozen=True)
class Layout:
    """Each x is the middle of its column."""

    width: float
    height: float
    pixels_side: float
    unit_side: float
    hidden_xs: tuple[float, float]  # the layers are spread between these
    outputs_x: float
    bar: float
    answer_x: float
    answer_size: float


WIDE = Layout(820, 480, 150, 30, (200, 480), 580, 60, 755, 150)
LOW = Layout(1100, 280, 190, 44, (250, 690), 800, 80, 1010, 140)
NARROW = Layout(340, 270, 64, 24, (72, 200), 226, 20, 304, 66)
HEADING = 34  # the room above the columns


class Diagram:
    def __init__(self, model: Network, layout: Layout) -> None:
        self.model, self.layout = model, layout
        self.middle = (HEADING + layout.height) / 2
        self.hidden = range(1, len(model.thetas))  # layers are numbered from the pixels' 0
        self.last = len(model.thetas)
        self.is_crowded = len(self.hidden) > (1 if layout is NARROW else 2)
        most = FEW_UNITS if self.is_crowded else MAX_UNITS
        self.shown = {layer: shown_units(model, layer, most) for layer in range(1, self.last + 1)}
        self.radius = min(16, 0.46 * (layout.height - HEADING) / DIGITS)
        self.places = {layer: self._hidden_places(layer) for layer in self.hidden}
        self.places[self.last] = self._column(layout.outputs_x, DIGITS)

    def document(self, label: str, *parts: str) -> str:
        return svg.document(self.layout.width, self.layout.height, label, self._headings(), *parts)

    def pixels(self, x: Vector, weights: Vector | None = None) -> str:
        """The input, and over it one unit's weights if they are given."""
        side = self.layout.pixels_side
        if weights is None:
            return svg.tag("g", panels.ink(x, 0, self.middle - side / 2, side))
        dimmed = panels.ink(0.55 * x, 0, self.middle - side / 2, side)
        glaze = panels.tile(weights * (0.45 + x.clip(0, 1)), 0, self.middle - side / 2, side)
        return svg.tag("g", dimmed, svg.tag("g", glaze, kind="over"))

    def fan(self, glow: Vector) -> str:
        """From the picture to each unit of the first layer."""
        start = (self.layout.pixels_side, self.middle)
        ends = self.places[1] - [self._tile_offset, 0]
        return svg.tag(
            "g",
            *(
                _wire(start, end, "wire", 1, 0.05 + 0.5 * level)
                for end, level in zip(ends.tolist(), glow[self.shown[1]].tolist(), strict=True)
            ),
        )

    def connections(self, layer: int, strengths: Matrix, followed: Matrix) -> str:
        """Into `layer`. Both are (units, inputs); `followed` is 1 where one stands out."""
        among = np.ix_(self.shown[layer], self.shown[layer - 1])
        strengths, followed = strengths[among], followed[among]
        sizes = np.abs(strengths) / (np.abs(strengths).max() + 1e-30)
        opacities = (ASIDE + (0.9 - ASIDE) * followed) * sizes**0.5
        wires, (starts, ends) = [], (self.places[k].tolist() for k in (layer - 1, layer))
        for flat in np.argsort(opacities, axis=None)[-MAX_CONNECTIONS:]:
            unit, source = divmod(int(flat), strengths.shape[1])
            wires.append(
                _wire(
                    starts[source],
                    ends[unit],
                    "wire for" if strengths[unit, source] > 0 else "wire against",
                    0.5 + 4 * sizes[unit, source],
                    opacities[unit, source],
                )
            )
        return svg.tag("g", *wires)

    def units(self, layer: int, glow: Vector, picked: int | None = None, kind: str = "") -> str:
        """A hidden layer. The first one's units show their weights."""
        side, parts = self._side(layer), []
        for unit, (x, y) in zip(
            self.shown[layer].tolist(), self.places[layer].tolist(), strict=True
        ):
            if layer == 1:
                face = self._tile(unit, x, y, side, glow[unit])
            else:
                face = svg.dot((x, y), side / 2 - 1, "card edged")
                face += svg.dot((x, y), side / 2 - 1, "for", opacity=abs(glow[unit]))
            ring = "picked" if unit == picked else f"ring {kind}"
            opacity = 1 if unit == picked else abs(glow[unit])
            corner = 4 if layer == 1 else side / 2
            face += svg.rect(
                x - side / 2, y - side / 2, side, side, ring, rx=corner, stroke_opacity=opacity
            )
            parts.append(svg.button(f"{layer} {unit}", f"Hidden unit {unit + 1}", face))
        return svg.tag("g", *parts)

    def outputs(self, lengths: Vector, winner: int | None, picked: int | None = None) -> str:
        """Each with a bar, which is orange if its length is negative."""
        parts, radius = [], self.radius
        for digit, (x, y) in enumerate(self.places[self.last].tolist()):
            bar = "against" if lengths[digit] < 0 else "for" if digit == winner else "muted"
            length = 2 + self.layout.bar * abs(lengths[digit])
            ring = " chosen" if digit == picked else ""
            face = [
                svg.dot((x, y), radius, ("for" if digit == winner else "card edged") + ring),
                svg.text(x, y, digit, "bold lit" if digit == winner else "bold"),
                svg.rect(x + radius + 5, y - 5, length, 10, bar, rx=2),
            ]
            if not self.hidden:
                face.append(self._tile(digit, x - self._tile_offset, y, 2.1 * radius, 1))
            parts.append(svg.button(f"{self.last} {digit}", f"Output {digit}", *face))
        return svg.tag("g", *parts)

    def answer(self, large: object, small: str, kind: str = "") -> str:
        x, size = self.layout.answer_x, self.layout.answer_size
        style = f"font-size:{size:g}px"
        figure = svg.tag(
            "text", str(large), x=x, y=self.middle - 14, kind=f"answer {kind}", style=style
        )
        return figure + svg.text(x, self.middle + size / 2, small, "tiny" if size < 100 else "")

    @property
    def _tile_offset(self) -> float:
        """One-vs-all has no hidden layer, so its weights stand before its outputs."""
        return 0 if self.hidden else 2.6 * self.radius

    def _tile(self, unit: int, x: float, y: float, side: float, glow: float) -> str:
        box = f'x="{x - side / 2:.1f}" y="{y - side / 2:.1f}" width="{side:g}" height="{side:g}"'
        weights = f'<use href="#unit{unit}" opacity="{0.25 + 0.75 * abs(glow):.2f}" {box}/>'
        return f'<rect class="card" rx="4" {box}/>{weights}'

    def _side(self, layer: int) -> float:
        side = self.layout.unit_side * (1 if layer == 1 else 0.65)
        if self.is_crowded:
            left, right = self.layout.hidden_xs
            down = (self.layout.height - HEADING) / FEW_UNITS - 2
            return min(side, down, 0.6 * (right - left) / len(self.hidden))
        return side if len(self.hidden) == 1 else 0.85 * side

    def _hidden_x(self, layer: int) -> float:
        left, right = self.layout.hidden_xs
        if self.is_crowded:
            shares = np.linspace(0.2, 0.85, len(self.hidden)).tolist()
        else:
            shares = [0.45] if len(self.hidden) == 1 else [0.28, 0.9]
        return left + (right - left) * float(shares[layer - 1])

    def _hidden_places(self, layer: int) -> Matrix:
        """Staggered over as many columns as it takes, so that each has a clear way out."""
        count, side = len(self.shown[layer]), self._side(layer)
        room = self.layout.height - HEADING - side
        columns = max(1, int(np.ceil((count - 1) * (side + 2) / room)))
        across = (np.arange(count) % columns - (columns - 1) / 2) * side * 1.35
        down = (np.arange(count) - (count - 1) / 2) * min(room / max(count - 1, 1), 2 * side)
        return np.column_stack([self._hidden_x(layer) + across, self.middle + down])

    def _column(self, x: float, count: int) -> Matrix:
        ys = np.linspace(HEADING + self.radius, self.layout.height - self.radius, count)
        return np.column_stack([np.full(count, x), ys])

    def _headings(self) -> str:
        is_narrow, sizes = self.layout is NARROW, self.model.sizes
        kind = "faint bold tiny" if is_narrow else "faint bold"
        parts = [
            svg.text(self.layout.pixels_side / 2, 10, f"{sizes[0]} pixels", kind),
            svg.text(self.layout.outputs_x + 18, 10, "10 outputs", kind),
        ]
        for layer in self.hidden:
            count = len(self.shown[layer])
            of = "/" if self.is_crowded and is_narrow else " of "
            words = f"{count}{of}{sizes[layer]}" if count < sizes[layer] else f"{count}"
            if not self.is_crowded:
                words += " hidden" if is_narrow or len(self.hidden) > 1 else " hidden units"
            parts.append(svg.text(self._hidden_x(layer), 10, words, kind))
        return svg.tag("g", *parts)


def shown_units(model: Network, layer: int, most: int = MAX_UNITS) -> Labels:
    """All of a layer's units, or those with the most say in the next."""
    if model.sizes[layer] <= most:
        return np.arange(model.sizes[layer])
    say = np.abs(model.thetas[layer][:, 1:]).sum(axis=0)
    return np.sort(np.argsort(say)[-most:])


@for_recent_models(16)  # the pretrained network's, and the second chapter's ten
def weight_symbols(model: Network) -> str:
    """The first layer's weights, which every frame of a diagram refers to."""
    symbols = [
        svg.tag(
            "symbol",
            panels.tile(model.thetas[0][unit, 1:], 0, 0, 20),
            id=f"unit{unit}",
            viewBox="0 0 20 20",
        )
        for unit in shown_units(model, 1)
    ]
    return svg.definitions(*symbols)


def _wire(
    start: Vector | tuple[float, float], end: Vector, kind: str, width: float, opacity: float
) -> str:
    (x0, y0), (x1, y1) = start, end
    bend = (x0 + x1) / 2
    path = f"M{x0:.0f} {y0:.0f}C{bend:.0f} {y0:.0f} {bend:.0f} {y1:.0f} {x1:.0f} {y1:.0f}"
    # Plain `opacity` would have the browser paint each wire on a layer of its own.
    stroke = f'stroke-width="{width:.1f}" stroke-opacity="{opacity:.2f}"'
    return f'<path d="{path}" class="{kind}" {stroke}/>'
