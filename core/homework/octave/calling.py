"""Calling the course's functions as the course does, and saying whose fault an error is."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import DIGITS, Array
from ...network import unroll
from .. import allowance
from ..judging.runs import CannotCheck, LearnerError, TimedOut
from ..reference.cases import LOGISTIC, NETWORK, PREDICTORS, Case, Part, with_ones
from . import process
from .folders import COURSE
from .process import Octave, OctaveError
from .source import Function

NAMES = {
    Part.SIGMOID: "sigmoid",
    Part.COST: "lrCostFunction",
    Part.GRADIENT: "lrCostFunction",
    Part.TRAINING: "oneVsAll",
    Part.PREDICTION: "predictOneVsAll",
    Part.NETWORK_PREDICTION: "predict",
    Part.NETWORK_COST: "nnCostFunction",
    Part.NETWORK_GRADIENT: "nnCostFunction",
    Part.SIGMOID_GRADIENT: "sigmoidGradient",
    Part.INITIALISATION: "randInitializeWeights",
}
GRADIENTS = (Part.GRADIENT, Part.NETWORK_GRADIENT)
TRAINING_PATIENCE = 4  # times the usual limit
MAX_MESSAGE = 500
EXERCISE_SIZES = re.compile(r"\b(400|401|5000)\b")
NOT_INSTALLED = re.compile(r"Octave\s+Forge|not\s+yet\s+implemented|package \S+ is not installed")
NO_SUCH_FILE = re.compile(r"unable to (find|open)( input)? file")


def inputs(part: Part, case: Case) -> Sequence[Any]:
    if part in LOGISTIC:
        return case.theta, with_ones(case.X), case.y, case.lam
    if part is Part.TRAINING:
        return case.X, case.y + 1, DIGITS, case.lam
    if part in PREDICTORS:
        return *case.thetas, case.X
    if part in NETWORK:
        sizes = case.X.shape[1], *map(len, case.thetas)
        return unroll(case.thetas), *sizes, case.X, case.y + 1, case.lam
    if part is Part.INITIALISATION:
        return case.theta.shape[1] - 1, len(case.theta)
    return (case.X,)


@dataclass
class Calls:
    """One part's calls, in one copy of its folder."""

    octave: Octave
    copy: Path
    functions: dict[str, Function]
    name: str
    part: Part
    seconds: float
    deadline: float
    place: Callable[[Path], str]
    notes: set[str] = field(default_factory=set)

    def __call__(self, case: Case) -> Array | None:
        if self.part is Part.TRAINING and case.m >= 5_000 and not self._has_sizes_written_in():
            raise CannotCheck("Training at the exercise's size is slow, and would show no more.")
        value = self._call(case)
        if isinstance(value, str):
            raise LearnerError(f"{self._where(self.name)}: it returns a {value}, not numbers.")
        if self.part in (*GRADIENTS, *PREDICTORS) and len(value) == 1 < value.size:
            self.notes.add("Note: it returns a row, where the course's scripts need a column.")
        return np.where(value.imag == 0, value.real, np.nan) if value.size else None

    def _has_sizes_written_in(self) -> bool:
        return bool(EXERCISE_SIZES.search(self.functions[self.name].code))

    def _call(self, case: Case) -> Any:
        limit = self.seconds * (TRAINING_PATIENCE if self.part is Part.TRAINING else 1)
        allowed = min(limit, self.deadline - time.monotonic())
        output = 2 if self.part in GRADIENTS else 1
        try:
            return self.octave.call(self.copy, self.name, inputs(self.part, case), output, allowed)
        except process.OutOfTime:
            if allowed < limit:
                raise CannotCheck("The check ran out of time. Allow more with --timeout.") from None
            raise TimedOut(f"It was stopped after {limit:.3g} seconds.") from None
        except process.OutOfMemory:
            raise TimedOut(f"It was stopped at {allowance.MEMORY_MB:,} MB of memory.") from None
        except process.Ended:
            raise LearnerError(f"{self._where(self.name)}: it ends Octave.") from None
        except OctaveError as error:
            raise self._explained(error) from None

    def _explained(self, error: OctaveError) -> Exception:
        message = error.message
        theirs = [
            (file.stem, line)
            for file, line in error.stack
            if file.parent == self.copy and file.stem in self.functions and file.stem != "fmincg"
        ]
        if unparsed := re.match(r"parse error near line (\d+) of file .*?(\w+)\.m\s+", message):
            theirs.insert(0, (unparsed[2], int(unparsed[1])))
            message = message[unparsed.end() :].replace("\n\n", "\n")
        name, line = theirs[0] if theirs else (self.name, 0)
        first_words = re.sub(r" near line \d+, column \d+.*", "", message, flags=re.DOTALL)
        said = first_words.replace(f"{self.copy}/", "").strip()[:MAX_MESSAGE]
        said = f"{self._where(name, line)}: {said}"
        if reason := self._not_their_fault(message, self.functions.get(name)):
            return CannotCheck(f"{said}. {reason}")
        return LearnerError(said)

    def _not_their_fault(self, message: str, function: Function | None) -> str:
        if NOT_INSTALLED.search(message):
            return "This Octave lacks it. Write that line with plain matrix operations."
        if NO_SUCH_FILE.search(message):
            return "No data files are there during the check. Use the function's arguments."
        undefined = re.match(r"'(\w+)' undefined", message)
        if not undefined or not function:
            return ""
        if function.path.with_name(f"{undefined[1]}.m").is_file():
            return "That is a script, and scripts are never run. Make it a function."
        if function.calls_on(undefined[1], {*self.functions, *COURSE, "fmincg", "fminunc"}):
            return f"Put {undefined[1]}.m beside it, or do without it if only MATLAB has it."
        return ""

    def _where(self, name: str, line: int = 0) -> str:
        file = self.place(self.functions[name].path) if name in self.functions else f"{name}.m"
        return f"{file}, line {line}" if line > 0 else file
