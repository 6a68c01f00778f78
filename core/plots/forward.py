"""One digit on its way through a network, and the story of any one unit."""

import numpy as np

from ..arrays import Matrix, Vector
from ..network import Network
from .diagram import Diagram

Unit = tuple[int, int]  # its layer, counting the pixels as 0, and its place there

SURE = 0.5  # a classifier that scores less has said no
NAMED_VOTES = 3  # the outputs named on each side, at most
NOTABLE = 0.4  # a vote is named if it is this share of the unit's strongest


def picture(diagram: Diagram, x: Vector, picked: Unit | None = None, doubt: bool = False) -> str:
    """A connection's width is what it carries for this digit: its weight times its source."""
    model, is_blank = diagram.model, not x.any()
    a = [layer[0] for layer in model.activations(x[None])]
    winner = None if is_blank else int(model.predict(x)[0])
    glows = [np.zeros_like(each) if is_blank else each / max(1, abs(each).max()) for each in a]
    layer, unit = picked or (None, None)
    parts = [diagram.fan(np.abs(glows[1]))]
    for into in range(2, diagram.last + 1):
        carried = model.thetas[into - 1][:, 1:] * (1 if is_blank else a[into - 1])
        followed = _followed(carried, into, picked, winner if into == diagram.last else -1)
        parts.append(diagram.connections(into, carried, followed))
    parts.append(diagram.pixels(x, model.thetas[0][unit, 1:] if layer == 1 else None))
    parts += [diagram.units(k, glows[k], unit if k == layer else None) for k in diagram.hidden]
    parts.append(diagram.outputs(glows[-1], winner, unit if layer == diagram.last else None))
    if winner is None:
        return diagram.document("A network with no ink", *parts, diagram.answer("?", "", "faint"))
    score = a[-1][winner]
    is_sure = score >= SURE and not doubt
    parts.append(diagram.answer(winner, f"score {score:.2f}", "" if is_sure else "faint"))
    return diagram.document(f"The network reads {winner}, with a score of {score:.2f}", *parts)


def story(model: Network, x: Vector, picked: Unit) -> str:
    """The unit's sum, and what it votes for."""
    layer, unit = picked
    a = model.activations(x[None])
    weights = model.thetas[layer - 1][unit]
    total = sum_in_words(weights[1:] * a[layer - 1][0], weights[0])
    if layer == len(model.thetas):
        return f"Output {unit}: {total}, so it scores {a[layer][0, unit]:.2f}."
    words = f"Hidden unit {unit + 1}: {total}, so it fires {a[layer][0, unit]:.2f}."
    if layer + 1 < len(model.thetas):
        return words
    return f"{words} It votes {_votes(model.thetas[layer][:, 1 + unit])}."


def sum_in_words(votes: Vector, bias: float) -> str:
    """The parts are rounded first, so that the sum adds up as it is written."""
    pro, con, bias = (
        round(float(v), 1) for v in (votes.clip(0).sum(), (-votes).clip(0).sum(), bias)
    )
    total = f"{pro - con + bias:.1f}".replace("-", "−")
    return f"z = {pro} for − {con} against {'−' if bias < 0 else '+'} {abs(bias)} bias = {total}"


def unit_named(pick: str, model: Network) -> Unit | None:
    """The unit that a diagram's button stands for, if this model has it."""
    units = [(k, unit) for k, size in enumerate(model.sizes) if k for unit in range(size)]
    return next((each for each in units if pick == f"{each[0]} {each[1]}"), None)


def _followed(carried: Matrix, into: int, picked: Unit | None, winner: int | None) -> Matrix:
    """Those of the picked unit; or else those into the winner, and half of all before that."""
    followed = np.zeros_like(carried)
    if picked and picked[0] == into:
        followed[picked[1]] = 1
    elif picked and picked[0] == into - 1:
        followed[:, picked[1]] = 1
    elif not picked and winner == -1:
        followed[:] = 0.5
    elif not picked and winner is not None:
        followed[winner] = 1
    return followed


def _votes(weights: Vector) -> str:
    sides = []
    for side, signed in (("for", weights), ("against", -weights)):
        strongest = np.argsort(-signed)[:NAMED_VOTES]
        if named := [str(k) for k in strongest if signed[k] > NOTABLE * np.abs(weights).max()]:
            sides.append(f"{side} {', '.join(named)}")
    return " and ".join(sides) or "for nothing"
