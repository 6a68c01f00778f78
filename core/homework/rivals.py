"""One verdict for a part that was handed in more than once."""

from collections.abc import Sequence
from dataclasses import replace

from .report import Result, Verdict

# A right copy never vouches for a wrong one, and a template says nothing against any.
FIRST_TO_COUNT = (
    Verdict.WRONG,
    Verdict.NOT_CHECKED,
    Verdict.STOPPED_EARLY,
    Verdict.CORRECT,
    Verdict.NOT_WRITTEN,
    Verdict.NOT_FOUND,
)


def settle(rivals: Sequence[tuple[str, Result]]) -> Result:
    """Each rival comes with where it is."""
    result = min((each for _, each in rivals), key=lambda each: FIRST_TO_COUNT.index(each.verdict))
    attempts = [(place, each) for place, each in rivals if each.verdict.is_attempt]
    if len({(each.verdict, each.mistake) for _, each in attempts}) < 2:
        return result
    each_one = [
        f"  {place}: {each.verdict}. {each.mistake}".strip(". ") for place, each in attempts
    ]
    listed = ("It is there more than once:", *(f"  {line}" for line in each_one))
    return replace(result, details=(*result.details, *listed))
