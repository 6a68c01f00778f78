"""What the check found."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ..errors import InputError
from .reference.cases import EXERCISES, Part

PASSED, FAILED, NOTHING_WRITTEN, UNSURE = 0, 1, 2, 3  # exit statuses
NAME_WIDTH = max(len(part.value) for part in Part)
SHARED = (Part.SIGMOID, Part.NETWORK_PREDICTION)  # every exercise needs these, so they show nothing


class NothingFound(InputError):
    """The files were read, and no part is in them."""


class Verdict(StrEnum):
    CORRECT = "correct"
    STOPPED_EARLY = "correct but stopped early"
    WRONG = "wrong"
    NOT_CHECKED = "not checked"  # it is there, but we could not call it or could not tell
    NOT_WRITTEN = "not written yet"
    NOT_FOUND = "not found"

    @property
    def is_right(self) -> bool:
        return self in (Verdict.CORRECT, Verdict.STOPPED_EARLY)

    @property
    def is_attempt(self) -> bool:
        return self not in (Verdict.NOT_WRITTEN, Verdict.NOT_FOUND)


@dataclass(frozen=True)
class Result:
    part: Part
    verdict: Verdict
    function: str = ""
    mistake: str = ""  # for a wrong part only, and the same words for everyone who makes it
    details: tuple[str, ...] = ()  # a hint, an example, notes

    def __str__(self) -> str:
        heading = f"{self.part.value:<{NAME_WIDTH}} {self.verdict}"
        if self.function:
            heading += f" ({self.function})"
        lines = (f"{self.mistake}.", *self.details) if self.mistake else self.details
        return "\n".join([heading, *(textwrap.indent(line, "    ") for line in lines)])


def exercises_begun(
    results: Iterable[Result], telling_nothing: Iterable[Part] = SHARED
) -> list[Part]:
    """Every part of each exercise in which something was attempted."""
    begun = {result.part for result in results if result.verdict.is_attempt} - {*telling_nothing}
    wanted = {part for parts in EXERCISES.values() if begun & set(parts) for part in parts}
    return [part for part in Part if part in wanted]


@dataclass(frozen=True, repr=False)
class Report:
    results: tuple[Result, ...]
    unread: tuple[str, ...] = ()  # why, for each file that could not be read

    @property
    def exit_status(self) -> int:
        verdicts = {result.verdict for result in self.results}
        if Verdict.WRONG in verdicts:
            return FAILED
        if Verdict.NOT_CHECKED in verdicts or self.unread:
            return UNSURE
        return PASSED if any(verdict.is_right for verdict in verdicts) else NOTHING_WRITTEN

    @property
    def passed(self) -> bool:
        return self.exit_status == PASSED

    @property
    def shown(self) -> tuple[Result, ...]:
        """Whatever was found, and what is missing from the exercises that were attempted."""
        wanted = exercises_begun(self.results)
        return tuple(
            r for r in self.results if r.part in wanted or r.verdict is not Verdict.NOT_FOUND
        )

    def __getitem__(self, part: str | Part) -> Result:
        found = (result for result in self.results if result.part is Part(part))
        result = next(found, Result(Part(part), Verdict.NOT_FOUND))
        if self.unread and not result.verdict.is_attempt:  # it may be in one of those files
            return Result(result.part, Verdict.NOT_CHECKED, details=self.unread)
        return result

    def __repr__(self) -> str:
        files = (f"{'a file':<{NAME_WIDTH}} {Verdict.NOT_CHECKED}\n    {r}" for r in self.unread)
        return "\n".join([*map(str, self.shown), *files])
