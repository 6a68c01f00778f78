"""The sentences beneath a verdict."""

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Array
from ..reference.cases import Case, Part
from ..shapes.plain import explain

SHOWN = 8
OWN_SIZES = "Note: it works only at the exercise's own sizes. Take them from X."
ONLY_ACCURACY = "It seems to give an accuracy. Return the predicted labels too."
NEAR_OPTIMUM = (
    "It ends near the optimum, but nothing shows that it would get there. "
    "Allow more iterations, or smaller random steps, and check again."
)


def example(case: Case, theirs: Array, right: Array, are_labels: bool) -> tuple[str, ...]:
    """Their values beside the right ones, from the first that differs."""
    theirs, right = theirs.ravel(), right.ravel()
    start = 0 if right.size <= SHOWN else int(np.argmax(~np.isclose(theirs, right, rtol=1e-3)))
    where = f", from entry {start}" if right.size > SHOWN else ""
    if are_labels:
        heading = f"With {case.m:,} random examples and labels counted from 1{where}:"
    else:
        heading = f"With {case}{where}:"
    return (heading, *side_by_side(theirs[start : start + SHOWN], right[start : start + SHOWN]))


def costs(case: Case, theirs: float, best: float) -> tuple[str, ...]:
    return (f"With {case}, the ten costs add up to:", *side_by_side(theirs, best))


def side_by_side(theirs: ArrayLike, right: ArrayLike) -> tuple[str, str]:
    return f"  yours: {_numbers(theirs)}", f"  right: {_numbers(right)}"


def layers(off: list[int]) -> str:
    if off == [1]:
        return "Theta1's gradient (the hidden layer) is off. Theta2's is right."
    if off == [2]:
        return "Theta2's gradient (the output layer) is off. Theta1's is right."
    return "The gradients of both layers, Theta1 and Theta2, are off."


def shape(sizes: tuple[int, ...]) -> str:
    return "one number" if np.prod(sizes) == 1 else f"shape {sizes}"


def error(message: str) -> tuple[str, ...]:
    explanation = explain(message)
    return (message, explanation) if explanation else (message,)


def choose(part: Part) -> str:
    return f"To say which function is this part, add --as {part.value.replace(' ', '-')}=FUNCTION."


def cannot_call(parameters: list[str], wanted: list[str]) -> str:
    return (
        f"The check cannot supply ({', '.join(parameters)}). "
        f"It can call a function of ({', '.join(wanted).lower()}); give any others a default."
    )


def penalty_elsewhere(name: str) -> str:
    return (
        f"It is right without a penalty, but takes no λ, which {name} does. "
        "Put the penalty in this function, and it can be checked."
    )


def our_fault(error: BaseException) -> str:
    return f"The check itself failed, which says nothing of your code: {error!r}"


def _numbers(values: ArrayLike) -> str:
    return ", ".join(f"{v:g}" if v == np.round(v) else f"{v:.6f}" for v in np.ravel(values))
