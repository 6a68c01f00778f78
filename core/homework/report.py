"""What the check found."""

import textwrap
from dataclasses import dataclass
from enum import StrEnum

from .reference.cases import Part


class Verdict(StrEnum):
    CORRECT = "correct"
    STOPPED_EARLY = "correct but stopped early"
    WRONG = "wrong"
    NOT_FOUND = "not found"


@dataclass(frozen=True)
class Result:
    part: Part
    verdict: Verdict
    function: str = ""
    mistake: str = ""
    details: tuple[str, ...] = ()  # a hint, an example, notes

    def __str__(self) -> str:
        heading = f"{self.part.value:<22} {self.verdict}"
        if self.function:
            heading += f" ({self.function})"
        lines = (f"{self.mistake}.", *self.details) if self.mistake else self.details
        return "\n".join([heading, *(textwrap.indent(line, "    ") for line in lines)])


@dataclass(frozen=True, repr=False)
class Report:
    results: tuple[Result, ...]

    @property
    def passed(self) -> bool:
        return all(result.verdict is not Verdict.WRONG for result in self.results)

    def __getitem__(self, part: str) -> Result:
        return next(result for result in self.results if result.part is Part(part))

    def __repr__(self) -> str:
        return "\n".join(map(str, self.results))
