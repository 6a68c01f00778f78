"""The verdict on one function, tried as one part of the exercise."""

from dataclasses import dataclass
from typing import Any

from ..reference.cases import LOGISTIC, NETWORK, Part
from ..reference.mistakes import NO_PENALTY, STOPPED_EARLY, Mistake
from ..report import Result, Verdict
from . import explaining
from .calling import Caller, TimeUp
from .inspection import picks_a_winner, place_of
from .roles import ONE_VS_ALL, Role, Roles, is_familiar, is_meant_as, is_named
from .training import TrainingOutcome, try_training
from .trials import Outcome, takes_lambda, try_function


@dataclass(frozen=True)
class Finding:
    result: Result
    function: Any = None
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Candidate:
    name: str
    function: Any
    part: Part
    guesses: list[Roles]

    def examine(self, caller: Caller, skipped: set[str]) -> Finding | None:
        """None if it turns out not to be this part. `skipped` are names that were never loaded."""
        outcome: Outcome
        try:
            if self.part is not Part.TRAINING:
                outcome = try_function(caller, self.function, self.part, self.guesses)
            elif self.is_meant or Role.CLASSES in self.guesses[0].values():
                outcome = try_training(caller, self.function, self.guesses)
            else:
                return None
        except TimeUp as error:
            place = f"{place_of(error)}still running at the time limit."
            return Finding(self._wrong("It does not finish", place)) if self.is_meant else None
        result = self._from_values(caller, outcome)
        speaks_for_itself = result and (result.verdict is not Verdict.WRONG or outcome.known)
        if not speaks_for_itself and not self.is_meant:
            return None
        return Finding(result or self._from_failures(outcome, skipped), self.function, outcome)

    @property
    def is_meant(self) -> bool:
        """Whether it is surely meant as this part. Only then is an odd value held against it."""
        roles = self.guesses[0]
        if self.part is not Part.SIGMOID and not all(map(is_familiar, roles)):
            return False
        is_vague = self.part is Part.PREDICTION and not is_named(self.name, f".*({ONE_VS_ALL}).*")
        if is_vague and not picks_a_winner(self.function):
            return False
        return is_meant_as(self.name, self.part, set(roles.values()))

    def _from_values(self, caller: Caller, outcome: Outcome) -> Result | None:
        """For a function that returned something of the right shape."""
        if isinstance(outcome, TrainingOutcome) and outcome.trained:
            if not outcome.mistake:
                return self._result(Verdict.CORRECT, *outcome.notes)
            example = explaining.training_example(outcome.trained)
            if outcome.mistake is STOPPED_EARLY:
                return self._result(Verdict.STOPPED_EARLY, STOPPED_EARLY.hint, *example)
            return self._mistaken(outcome.mistake, example)
        if outcome.right:
            notes = explaining.weaknesses(caller, self.function, self.part, outcome, outcome.right)
            return self._result(Verdict.CORRECT, *outcome.notes, *notes)
        if not outcome.ran:
            return None
        if self.part in LOGISTIC + NETWORK and not takes_lambda(self.function, self.guesses):
            is_sound = outcome.known and outcome.known[1] is NO_PENALTY
            reason = "is right without a penalty" if is_sound else "is not the regularised one"
            return self._result(Verdict.NOT_FOUND, f"It takes no λ, and {reason}.")
        if outcome.known:
            run, mistake = outcome.known
            return self._mistaken(mistake, explaining.example(run, self.part))
        example = explaining.example(outcome.ran, self.part)
        return self._result(Verdict.WRONG, "This is none of the known mistakes.", *example)

    def _from_failures(self, outcome: Outcome, skipped: set[str]) -> Result:
        """For a function that never did."""
        if outcome.returned_nothing:
            return self._result(Verdict.NOT_FOUND, "It returns nothing yet.")
        for error in outcome.errors:
            if error.missing or error.undefined in skipped:
                reason = f"It could not be checked: it needs {error.missing or error.undefined}."
                return self._result(Verdict.NOT_FOUND, reason)
        if outcome.returned_other:  # scores from a predictor, say, make a fine helper
            return self._result(Verdict.NOT_FOUND, "What it returns has another shape.")
        if not outcome.errors:
            return self._result(Verdict.NOT_FOUND, *outcome.notes)
        return self._wrong("It raises an error", explaining.likeliest(outcome.errors))

    def _mistaken(self, mistake: Mistake, example: tuple[str, ...]) -> Result:
        return self._wrong(mistake.name, f"Hint: {mistake.hint}", *example)

    def _wrong(self, mistake: str, *details: str) -> Result:
        return Result(self.part, Verdict.WRONG, self.name, mistake, details)

    def _result(self, verdict: Verdict, *details: str) -> Result:
        return Result(self.part, verdict, self.name, "", details)
