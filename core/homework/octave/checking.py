"""Giving each part of an Octave solution its verdict."""

import os
import re
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..allowance import SECONDS_PER_CALL, per_call
from ..judging.verdicts import judge
from ..reference.cases import LOGISTIC, Part
from ..report import Result, Verdict
from ..rivals import settle
from . import process
from .calling import GRADIENTS, NAMES, Calls
from .folders import COURSE, SUPPLIED, Folder
from .hints import in_octave
from .process import Octave
from .source import Function, reached_from

# The functions that others call. Where one is not right, ours can stand in for it.
HELPERS = {
    "sigmoid": (Part.SIGMOID,),
    "lrCostFunction": LOGISTIC,
    "sigmoidGradient": (Part.SIGMOID_GRADIENT,),
}
# One file holds a cost and its gradient, and the cost is often written first.
SIGNS_OF_WORK = {Part.COST: r"J|log", Part.NETWORK_COST: r"J|log"} | dict.fromkeys(
    GRADIENTS, r"(?i)grad|delta"
)
IS_SCRIPT = "The file does not begin with `function`, so it is a script, and scripts are never run."
MAY_BE_GIVEN = (
    "It looks like the finished predict.m that comes with exercise 4. "
    "Put exercise 3 in a folder of its own."
)


def check_folders(
    folders: Sequence[Folder], seconds: float, chosen: Mapping[Part, str]
) -> list[Result]:
    """A result for each part that has a function."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Octave(Path(scratch).resolve())) as octave,
    ):
        return _Check(folders, octave, seconds, chosen).results()


class _Check:
    def __init__(
        self, folders: Sequence[Folder], octave: Octave, seconds: float, chosen: Mapping[Part, str]
    ) -> None:
        self.folders, self.octave, self.chosen = folders, octave, chosen
        self.seconds, self.deadline = per_call(seconds), time.monotonic() + seconds
        self._copies: dict[tuple[Folder, tuple[str, ...]], Path] = {}
        self._results: dict[tuple[Folder, Part, str], Result] = {}

    def results(self) -> list[Result]:
        found = {part: list(self._answers(part)) for part in NAMES}
        found[Part.SIGMOID] = self._telling_sigmoids(found)
        return [
            settle([(self._place(f.functions[r.function].path), r) for f, r in answers])
            for answers in found.values()
            if answers
        ]

    def _answers(self, part: Part) -> Iterator[tuple[Folder, Result]]:
        name = self.chosen.get(part, NAMES[part])
        for folder in self.folders:
            if name in folder.functions if part in self.chosen else folder.answers_for(name):
                yield folder, self._result(folder, part, name)

    def _telling_sigmoids(
        self, found: dict[Part, list[tuple[Folder, Result]]]
    ) -> list[tuple[Folder, Result]]:
        """The course puts a finished one in each folder, so a right one is no sign of any work."""
        sigmoids = found[Part.SIGMOID]
        others = [answer for part in found if part is not Part.SIGMOID for answer in found[part]]
        if not others or Part.SIGMOID in self.chosen:
            return sigmoids
        if not any(result.verdict.is_attempt for _, result in others):
            return [answer for answer in sigmoids if answer[1].verdict is Verdict.WRONG]
        used = {folder for folder, _ in others}
        return [answer for answer in sigmoids if answer[0] in used]

    def _result(self, folder: Folder, part: Part, name: str) -> Result:
        if (folder, part, name) not in self._results:
            result = self._unrun(folder, part, name) or self._apart_from_helpers(folder, part, name)
            self._results[folder, part, name] = in_octave(result)
        return self._results[folder, part, name]

    def _unrun(self, folder: Folder, part: Part, name: str) -> Result | None:
        """The verdict, if it must come from the text alone."""
        function, reason = folder.functions[name], process.HOW_TO_GET
        if not function.code.strip() or not (process.installed() or _is_begun(function, part)):
            return Result(part, Verdict.NOT_WRITTEN, name)
        if function.is_script:
            reason = IS_SCRIPT
        elif part not in self.chosen and name == "predict" and folder.may_hold_given_predict:
            reason = MAY_BE_GIVEN
        elif process.installed():
            return None
        return Result(part, Verdict.NOT_CHECKED, name, details=(reason,))

    def _apart_from_helpers(self, folder: Folder, part: Part, name: str) -> Result:
        result = self._judge(folder, part, name, ())
        if result.verdict is Verdict.CORRECT:
            return result
        earlier = list(HELPERS)[: list(HELPERS).index(name)] if name in HELPERS else HELPERS
        called = [helper for helper in earlier if helper in reached_from(name, folder.functions)]
        faulty = tuple(helper for helper in called if not self._is_sound(folder, helper))
        if not faulty or (result.verdict is Verdict.NOT_WRITTEN and part is not Part.TRAINING):
            return result
        own, result = result, self._judge(folder, part, name, faulty)
        if own.verdict.is_right and not result.verdict.is_right:
            return own
        files = " and ".join(f"{helper}.m" for helper in faulty)
        note = f"Note: it was checked with a right {files} in place of yours."
        return replace(result, details=(*result.details, note))

    def _is_sound(self, folder: Folder, helper: str) -> bool:
        results = (self._result(folder, part, helper) for part in HELPERS[helper])
        return all(result.verdict is Verdict.CORRECT and not result.details for result in results)

    def _judge(self, folder: Folder, part: Part, name: str, replacing: tuple[str, ...]) -> Result:
        copy, function = self._copy(folder, replacing), folder.functions[name]
        known = {**self._borrowed(folder), **folder.functions}
        theirs = {key: each for key, each in known.items() if key not in replacing}
        calls = Calls(
            self.octave, copy, theirs, name, part, self.seconds, self.deadline, self._place
        )
        result = judge(part, name, calls, _is_begun(function, part))
        if result.verdict is Verdict.WRONG and (lacked := self._lacked(folder, name, replacing)):
            return Result(part, Verdict.NOT_CHECKED, name, details=(lacked,))
        if result.verdict.is_right:
            return replace(result, details=(*result.details, *calls.notes))
        return result

    def _lacked(self, folder: Folder, name: str, replacing: tuple[str, ...]) -> str:
        for each in [name, *sorted(reached_from(name, folder.functions) - set(replacing))]:
            function = folder.functions[each]
            for line, instead in function.other_dialects(self.octave.version):
                place = f"{self._place(function.path)}, line {line}"
                return f"{place}: this Octave does not take that syntax. {instead}"
        return ""

    def _copy(self, folder: Folder, replacing: tuple[str, ...]) -> Path:
        if (folder, replacing) not in self._copies:
            target = self.octave.scratch / f"copy{len(self._copies)}"
            folder.copy(target, self._borrowed(folder), replacing)
            self._copies[folder, replacing] = target
        return self._copies[folder, replacing]

    def _borrowed(self, folder: Folder) -> dict[str, Function]:
        """A learner's helpers may lie in a folder of their own, which a script adds to the path."""
        every = {name: each for other in self.folders for name, each in other.functions.items()}
        wanted = {
            helper
            for name in folder.asked & {*COURSE, *self.chosen.values()}
            for helper in reached_from(name, every | folder.functions)
        }
        missing = sorted(wanted - folder.functions.keys() - SUPPLIED.keys())
        return {n: every[n] for n in missing if not self.octave.has_own(n, SECONDS_PER_CALL)}

    def _place(self, file: Path) -> str:
        root = os.path.commonpath([folder.path for folder in self.folders])
        return file.relative_to(root).as_posix()


def _is_begun(function: Function, part: Part) -> bool:
    return bool(re.search(SIGNS_OF_WORK.get(part, "."), function.own_work))
