"""The hints' scraps of NumPy, as Octave writes them."""

from dataclasses import replace

from ..report import Result

SPELLINGS = {
    "Octave's theta(2:end) is theta[1:] in Python, which counts from 0": (
        "Octave counts from 1, so the penalty takes theta(2:end)"
    ),
    "argmax counts from 0. Where row 0 stands for label 1, add exactly 1": (
        "max counts from 1, as the labels do, so its index is the answer"
    ),
    "argmax needs an axis: take it along each row, with axis=1": "Use [~, p] = max(scores, [], 2)",
    "argmax(axis=1), or max(scores, [], 2) in Octave": "max(scores, [], 2)",
    "agree: 1..10 with the course's y, or 0..9 with y % 10": "agree: both run from 1 to 10",
    "argmax, not argmin": "max, not min",
    "(δ3 @ Theta2)[:, 1:] * ": "(δ3 * Theta2)(:, 2:end) .* ",
    "a2 * (1 - a2)": "a2 .* (1 - a2)",
    "[:, 1:]": "(:, 2:end)",
    "[1:]": "(2:end)",
    " ** ": " .^ ",
    " @ ": " * ",
    "np.": "",
    "ravel()": "y(:)",
}


def in_octave(result: Result) -> Result:
    return replace(result, details=tuple(map(_respelt, result.details)))


def _respelt(line: str) -> str:
    if line.startswith("Hint: "):
        for python, octave in SPELLINGS.items():
            line = line.replace(python, octave)
    return line
