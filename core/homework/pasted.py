"""The learner's own numbers, out of whatever their program printed around them."""

import re
from dataclasses import dataclass

import numpy as np

from ..arrays import Vector
from ..errors import InputError

NUMBER = r"(?<![\w.])[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?|nan\b|inf\b)"
# Numbers with only punctuation between them. An array printed as a column is one run.
RUN = rf"{NUMBER}(?:[\s,;\[\]()]*{NUMBER})*"
NOT_VALUES = (
    r"(?<=\w)[\[(]\d+[\])] ?[=:]",  # Out[3]: and grad(1) =
    r"octave:\d+>",
    r"columns? \d+(?: (?:through|and) \d+)?:?",
    r"shape ?[=:]? ?\([\d, ]*\)",
    r"np\.float\d+",
)
AN_ERROR = r"traceback|[a-z]error\b|^error(?::| using)"  # whose line numbers are no result
LAMBDA = rf"(?:\b(?:lambda[a_]?|lam|lmbda)|λ) ?(?:[=:]|of|is)? ?({NUMBER})"
# Only these words may lead up to the number: in "2.53 expected, got 3.73", 3.73 is the learner's.
EXPECTED = (
    r"\b(?:expected|should be)"
    rf"(?:[ :=~\[(]|cost|gradients?|accuracy|values?|about|approx\.?|is|to be|j\b)*({RUN})"
)
SCALE = r"\b(1\.0+e[-+]\d\d) ?\* ?"  # a line of its own, above an array


@dataclass(frozen=True)
class Pasted:
    values: Vector
    slack: Vector  # one unit of each one's last digit, since displays both round and cut
    lam: float | None  # if the text gives it
    expected: list[float]  # what the text says that a single value should be
    is_percentage: bool


def read_numbers(text: str, count: int) -> Pasted:
    """`count` numbers. Where others could be meant just as well, it asks."""
    text = " ".join(text.replace("\N{MINUS SIGN}", "-").lower().split())
    if re.search(AN_ERROR, text):
        raise InputError("This is an error, but no shape error that is known. Try the code check.")
    if "." not in text and len(re.findall(NUMBER, text)) != count:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub("|".join(NOT_VALUES), " ", text)
    lams = {float(lam) for lam in re.findall(LAMBDA, text)}
    if len(lams) > 1:
        raise InputError("This gives more than one λ. Paste the line for one of them.")
    text = re.sub(LAMBDA, " λ ", text)
    expected = [re.findall(NUMBER, run) for run in re.findall(EXPECTED, text)]
    text = re.sub(EXPECTED, " | ", text)
    numbers, scale = _choose(text, count)
    return Pasted(
        scale * np.array(numbers, float),
        abs(scale) * np.array([_last_digit(number) for number in numbers]),
        min(lams, default=None),
        [float(run[0]) for run in expected if len(run) == 1],
        "%" in text,
    )


def _choose(text: str, count: int) -> tuple[list[str], float]:
    """The numbers that are meant, and the scale factor that Octave printed above them."""
    runs = [
        (re.findall(NUMBER, run), float(scale or 1))
        for scale, run in re.findall(rf"(?:{SCALE})?({RUN})", text)
    ]
    every = [number for numbers, _ in runs for number in numbers]
    if len(every) == count and all(scale == 1 for _, scale in runs):
        return every, 1
    fitting = [run for run in runs if len(run[0]) == count]
    if len(fitting) == 1:
        return fitting[0]
    wanted = "one number" if count == 1 else f"{count} numbers"
    if fitting:
        raise InputError("More than one value here could be yours. Paste only yours.")
    raise InputError(
        f"Type {wanted} as your program printed it, or paste a shape error. "
        f"This has {len(every)} of your own."
    )


def _last_digit(number: str) -> float:
    digits, _, exponent = number.partition("e")
    return 0.99 * 10.0 ** min(int(exponent or 0) - len(digits.partition(".")[2]), 9)
