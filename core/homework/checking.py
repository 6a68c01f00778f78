"""The verdict on each part of a Python solution: first which function it is, then its values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from .allowance import SECONDS_PER_CALL
from .calling.forms import NUMBERINGS
from .calling.limits import contained
from .calling.repairs import repair
from .calling.search import Attempt, Search
from .identifying import script
from .identifying.candidates import WINNER, Candidate, Claim, rivals
from .identifying.inspection import Body
from .identifying.roles import COURSE_ORDER, Role, is_named
from .judging import wording
from .judging.runs import Finding, Nearness, mistaken
from .loading.function import Function, functions_in
from .reference.cases import OF_Z, PREDICTORS, Part
from .reference.mistakes import NO_LAMBDA, NO_PENALTY, OFF_BY_ONE
from .report import NothingFound, Report, Result, Verdict
from .rivals import settle

HELPERS_FIRST = sorted(Part, key=lambda part: part not in OF_Z)


def check(*functions: Callable[..., Any], **named: Callable[..., Any]) -> Report:
    """Check functions from a notebook. A lambda needs a name: `check(sigmoid=lambda z: ...)`."""
    if not all(map(callable, [*functions, *named.values()])):
        raise InputError("Pass the functions themselves, as in check(sigmoid, cost).")
    pairs = [*((getattr(each, "__name__", ""), each) for each in functions), *named.items()]
    given = [function for name, value in pairs for function in functions_in(name, value)]
    with contained():
        results = list(Checker(given).results())
    return conclude([result for result in results if result.function])


def conclude(results: Sequence[Result], unread: Sequence[str] = ()) -> Report:
    if not unread and all(result.verdict is Verdict.NOT_FOUND for result in results):
        raise NothingFound(
            "No function of the exercise was found. It looks for ones like sigmoid(z), "
            "cost(theta, X, y, lam), one_vs_all(X, y, num_labels, lam) and predict(all_theta, X). "
            "Name any other with --as PART=FUNCTION."
        )
    in_order = sorted(results, key=lambda result: list(Part).index(result.part))
    return Report(tuple(in_order), tuple(unread))


@dataclass
class Checker:
    functions: Sequence[Function]
    chosen: Mapping[Part, str] = field(default_factory=dict)
    seconds: float = SECONDS_PER_CALL
    starting: Callable[[Part, str], object] = lambda part, name: None  # told before each function
    _repairs: dict[Any, Any] = field(default_factory=dict)  # for helpers that are wrong
    _trained: tuple[Search, Attempt] | None = None

    def results(self, parts: Sequence[Part] = HELPERS_FIRST) -> Iterator[Result]:
        bodies = [Body(function) for function in self.functions]
        groups = {part: rivals(bodies, part, self.chosen.get(part)) for part in parts}
        for part in parts:
            yield self._first_found(groups[part], bodies) or Result(part, Verdict.NOT_FOUND)

    def _first_found(self, groups: list[list[Candidate]], bodies: list[Body]) -> Result | None:
        """One that takes no λ counts only where there is no regularised one, by any name."""
        waiting = iter(groups)
        result = next(filter(None, map(self._settle, waiting)), None)
        if not result or result.mistake != NO_LAMBDA.name:
            return result
        later = ([each for each in group if each.body.takes(Role.LAMBDA)] for group in waiting)
        for other in map(self._settle, later):
            if other and other.verdict.is_attempt:
                return other
        name = result.function.split(".")[-1]
        for body in bodies:
            is_linked = any(name in code.co_names for code in body.codes) or not body.takes(Role.X)
            if body.takes(Role.LAMBDA) and is_linked and body.is_finished:
                reason = wording.penalty_elsewhere(body.function.full_name)
                return _unsure(reason).result(result.part, result.function)
        return result

    def _settle(self, group: list[Candidate]) -> Result | None:
        findings = {each: finding for each in group if (finding := self._judge_safely(each))}
        judged = [
            (each.function.with_file, finding.result(each.part, each.function.full_name))
            for each, finding in findings.items()
            if not _is_first_step(each, findings)
        ]
        return settle(judged) if judged else None

    def _judge_safely(self, candidate: Candidate) -> Finding | None:
        self.starting(candidate.part, candidate.function.full_name)
        try:
            finding = self._judge(candidate)
        except Exception as error:  # theirs are caught where their code is called
            finding = _unsure(wording.our_fault(error))
        if finding and candidate.claim is Claim.NONE:
            is_shown = finding.verdict.is_right or finding.nearness is Nearness.KNOWN
            return finding if is_shown else None
        return finding

    def _judge(self, candidate: Candidate) -> Finding | None:
        part = candidate.part
        if not candidate.guesses:
            if candidate.is_extra and not candidate.seems_to_return_it:
                return None
            names = [parameter.name for parameter in candidate.body.parameters]
            return _unsure(wording.cannot_call(names, [r.name for r in COURSE_ORDER[part]]))
        body, takes_labels = candidate.body, Role.Y in candidate.guesses[0].values()
        if part in PREDICTORS and takes_labels and body.is_finished and body.returns_nothing:
            return _unsure(wording.ONLY_ACCURACY)
        search = Search(candidate, self.seconds, self._may_transpose(candidate))
        if not (best := search.best()) or _takes_activations(candidate, best.finding):
            return None
        broken = [h for h in candidate.body.helpers[1:] if h in self._repairs]
        if broken and not best.finding.verdict.is_right:
            search = replace(search, repairs=self._repairs)
            best = search.best() or best
            if best.finding.verdict.is_right:
                names = [helper.__name__ for helper in broken]
                best = best.noting(f"Note: it will work once {' and '.join(names)} is right.")
        finding = best.finding
        if finding.verdict.is_right:
            if part is Part.TRAINING:
                self._trained = search, best
            return self._with_its_labels(candidate, best) if part in PREDICTORS else finding
        if candidate.claim is not Claim.NONE and (right := repair(candidate)):
            self._repairs.setdefault(candidate.function.value, right)
        is_unexplained = finding.verdict is Verdict.WRONG and finding.nearness < Nearness.BROADCAST
        if is_unexplained and candidate.is_guessed:
            seen = f"Called as the check read it: {finding.mistake.lower()}."
            return _unsure(seen, *finding.details, wording.choose(part))
        return finding

    def _may_transpose(self, candidate: Candidate) -> bool:
        """Whether a predictor may take one classifier a column. If not, it has lost a `.T`."""
        if candidate.part is not Part.PREDICTION or script.is_given_transposed(candidate.function):
            return True
        if not self._trained:
            return candidate.claim is not Claim.COURSE_NAME
        search, best = self._trained
        return search.gives_columns(best)

    def _with_its_labels(self, candidate: Candidate, best: Attempt) -> Finding:
        """Any numbering is right alone, but a predictor must agree with the labels around it."""
        function, theirs = candidate.function, best.form.labels
        if not candidate.body.uses(WINNER) or script.may_renumber(function):
            return best.finding
        if candidate.part is Part.PREDICTION and self._trained:
            search, training = self._trained
            if theirs == training.form.labels:
                return best.finding
            wanted, source = search.numberings(training), "Training"
        elif script.first_label(function) == 1 and script.is_called(function):
            wanted, source = {"1 to 10", "10, then 1 to 9"}, "The course's y"
        else:
            return best.finding
        same_digits = any((NUMBERINGS[theirs] % 10 == NUMBERINGS[w] % 10).all() for w in wanted)
        may_convert = script.converts_ten(function) or not script.is_called(function)
        if theirs in wanted or (same_digits and may_convert):
            return best.finding
        return mistaken(OFF_BY_ONE, f"{source} has labels {min(wanted)}, but this gives {theirs}.")


def _is_first_step(candidate: Candidate, findings: dict[Candidate, Finding]) -> bool:
    """The handout asks for each without its penalty first, and many keep both."""
    mistake = findings[candidate].mistake
    others = [
        each
        for each, finding in findings.items()
        if finding.verdict.is_attempt
        and finding.mistake != NO_LAMBDA.name
        and each.function.file == candidate.function.file
    ]
    if mistake == NO_PENALTY.name and not candidate.is_named_regularised:
        return any(each.is_named_regularised for each in others)
    return mistake == NO_LAMBDA.name and bool(others)


def _takes_activations(candidate: Candidate, finding: Finding) -> bool:
    """a(1 - a) is a right helper for backpropagation, though it is not the course's function."""
    if candidate.part is not Part.SIGMOID_GRADIENT or "z(1 - z)" not in finding.mistake:
        return False
    is_activation = is_named(candidate.body.parameters[0].name, r"a\d?|act.*|out.*|h|g|s")
    return is_activation or candidate.claim is Claim.USUAL_NAME


def _unsure(*details: str) -> Finding:
    return Finding(Verdict.NOT_CHECKED, Nearness.UNSURE, details)
