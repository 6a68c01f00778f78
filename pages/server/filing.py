"""Putting what was uploaded where it belongs, and noting what each file became."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakSet

import core
from core.files.datasets import could_label, find_tables
from core.files.evidence import Doubtful, ImportedDigits, find_digits
from core.files.formats.variables import Variable, describe
from core.files.kinds import Kind, kind_of
from core.files.sources import File
from core.files.weights import ImportedNetwork, Incomplete, find_weights
from core.models import course_weights

from . import visitors
from .belongings import Place, Receipt, Slot
from .entry import Entry
from .photos import Photo

MAX_DIGITS = 70_000  # all of MNIST
MAX_HALF_BYTES = (
    13 * 2**20
)  # of the parts that wait: the widest Theta1 that is supported, 2,000 x 785
OF_LABELS = ("labels", "labelled", "shifted", "trusted")  # corrections that new labels outdate
COURSE_FILE_BYTES = 2**17  # ex3weights.mat is 78 kB, so no larger file is loaded to be hashed

_uploaders: WeakSet[visitors.Visitor] = WeakSet()
_room = threading.Lock()  # from making room until it is filled


@dataclass(frozen=True)
class Found:
    file: File
    variables: list[Variable]


class Filing:
    """Made by a page's script, and used by a job."""

    def __init__(self, place: Place) -> None:
        self.place, self.visitor, self.mine = place, visitors.current(), visitors.mine()
        with _room:
            _uploaders.add(self.visitor)

    @property
    def refusals(self) -> list[str]:
        return self.mine.uploads.refusals.setdefault(self.place, [])

    def file(self, found: list[Found], photo: Photo | None) -> None:
        if photo:
            self.mine.photo = photo
            self._note("photo", photo.copy.name, "your picture, on Draw under Photo")
        expected = Kind.WEIGHTS if self.place in ("weights", "course") else Kind.DIGITS
        by_kind: dict[Kind, list[Found]] = {kind: [] for kind in Kind}
        for each in found:
            by_kind[kind_of(each.variables, expected)].append(each)
        if weights := by_kind[Kind.WEIGHTS]:
            self._try(self._weights, weights)
        if pictures := by_kind[Kind.DIGITS]:
            self._try(self._digits, pictures + by_kind[Kind.LABELS])
        elif labels := by_kind[Kind.LABELS]:
            self._try(self._labels, labels)

    def correct(self, digits: ImportedDigits, corrections: dict[str, Any]) -> None:
        try:
            corrected = find_digits(list(digits.table.variables), **corrections)
        except Doubtful as doubt:
            advice = "If you know better, turn on “Use it as it is”."
            raise core.InputError(f"{doubt.reason} {advice}") from doubt
        if digits is self.mine.digits:
            self._keep(corrected, self.mine.uploads.receipts["digits"].files)

    def overrule(self, doubted: Receipt, corrections: dict[str, Any]) -> None:
        digits = self._find(list(doubted.half), doubted.files, **corrections)
        if doubted is self.mine.uploads.receipts.get("doubted"):
            self._keep_new(digits, doubted.files)
            self.mine.uploads.refusals.get(doubted.given_to, []).clear()

    def _try(self, put: Callable[[list[Found]], None], found: list[Found]) -> None:
        try:
            put(found)
        except core.InputError as error:
            self.refusals.append(f"{_names(found)}: {error}")

    def _weights(self, found: list[Found]) -> None:
        variables, names = _variables(found), _names(found)
        model = _model_or_part(variables)
        if isinstance(model, Incomplete) or model.may_be_part:
            for variable in variables:
                variable.check_finite()
            if waiting := self.mine.uploads.receipts.get("layer"):
                earlier = [old for old in waiting.half if not _is_replaced(old, variables)]
                if earlier:
                    variables, names = [*earlier, *variables], f"{waiting.files} and {names}"
                    model = _model_or_part(variables)
        if isinstance(model, Incomplete):
            self._hold("layer", variables, names, f"part of a network. Add {model.missing}")
            return
        self.mine.remove_upload("layer")
        if model.may_be_part and _size(variables) <= MAX_HALF_BYTES:
            self._hold("layer", variables, names, "they are, in case biases or more layers follow")
        is_shared, aside = self._share_if_the_courses(found)
        if not is_shared or self.place != "course":
            origin = f"The {model} that you uploaded."
            self.mine.keep(Entry("uploaded", "Your upload", model, origin))
            became = f"your {model}, scored on Check and named Your upload on Compare{aside}"
            self._note("weights", names, became)

    def _share_if_the_courses(self, found: list[Found]) -> tuple[bool, str]:
        for file in (each.file for each in found):
            if file.size <= COURSE_FILE_BYTES and course_weights.is_genuine(file.content):
                try:
                    course_weights.keep(file.content)
                except core.InputError:
                    return False, ". It is for you alone, as the server cannot write to its cache"
                self._note("course", file.name, "the pretrained network on every page")
                return True, ""
        return False, ""

    def _digits(self, found: list[Found]) -> None:
        variables, names = _variables(found), _names(found)
        table, labels = find_tables(variables)[0], self.mine.uploads.receipts.get("labels")
        _check_count(len(table.rows))
        digits = self._find(variables, names)
        if labels and digits.y is None and could_label(labels.half[0], table):
            names = f"{names} and {labels.files}"
            digits = self._find([*variables, *labels.half], names)
        self._keep_new(digits, names)

    def _labels(self, found: list[Found]) -> None:
        [labels, *more] = _variables(found)
        if more:
            raise core.InputError("These all hold labels. Give one set, with its pictures.")
        digits, receipt = self.mine.digits, self.mine.uploads.receipts.get("digits")
        if not (digits and receipt) or digits.y is not None:
            self._hold("labels", [labels], _names(found), "labels. Add their pictures")
        elif could_label(labels, digits.table):
            names = f"{receipt.files} and {_names(found)}"
            kept = {
                name: value for name, value in digits.corrections.items() if name not in OF_LABELS
            }
            self._keep_new(self._find([*digits.table.variables, labels], names, **kept), names)
        else:
            why = f"labels, but not for the {len(digits):,} digits of {receipt.files}. Add theirs"
            self._hold("labels", [labels], _names(found), why)

    def _find(self, variables: list[Variable], names: str, **corrections: Any) -> ImportedDigits:
        """What is doubted is set aside, for a visitor who knows better."""
        try:
            return find_digits(variables, **corrections)
        except Doubtful as doubt:
            size = _size(variables)
            with _room:
                try:
                    visitors.make_room(self.visitor, size + self._digits_footprint)
                except core.InputError as full:
                    raise core.InputError(f"{doubt.reason} {full}") from doubt
                became = "not used, but set aside on Data in case you know better"
                receipt = Receipt(names, became, self.place, (*variables,))
                self.mine.uploads.receipts["doubted"] = receipt
            raise core.InputError(doubt.reason) from doubt

    @property
    def _digits_footprint(self) -> int:
        return digits.footprint if (digits := self.mine.digits) else 0

    def _keep_new(self, digits: ImportedDigits, names: str) -> None:
        self._keep(digits, names)
        self.mine.remove_upload("doubted")
        self.mine.uploads.tables_read += 1
        if digits.y is not None:
            self.mine.remove_upload("labels")

    def _keep(self, digits: ImportedDigits, names: str) -> None:
        _check_count(len(digits))
        with _room:
            visitors.make_room(self.visitor, digits.footprint)
            self.mine.set_digits(digits)
        self._note("digits", names, f"your set of {len(digits):,} digits, on Data")

    def _hold(self, slot: Slot, variables: list[Variable], names: str, what: str) -> None:
        if _size(variables) > MAX_HALF_BYTES:
            raise core.InputError("This is too large to keep for later. Give the files together.")
        became = f"{describe(variables)}, kept as {what}"
        self.mine.uploads.receipts[slot] = Receipt(names, became, self.place, (*variables,))

    def _note(self, slot: Slot, names: str, became: str) -> None:
        self.mine.uploads.receipts[slot] = Receipt(names, became, self.place)


def held() -> int:
    """The bytes that belong to everyone who has uploaded anything."""
    with _room:
        return sum(visitor.belongings.footprint for visitor in _uploaders)


def _model_or_part(variables: list[Variable]) -> ImportedNetwork | Incomplete:
    try:
        return find_weights(variables)
    except Incomplete as part:
        return part


def _is_replaced(old: Variable, variables: list[Variable]) -> bool:
    """A second W1 takes the first one's place. Two files named "weights" may be two layers."""
    is_numbered = any(map(str.isdigit, old.name))
    return any(
        new.name == old.name and (is_numbered or new.values.shape == old.values.shape)
        for new in variables
    )


def _size(variables: list[Variable]) -> int:
    return sum(variable.values.nbytes for variable in variables)


def _check_count(digits: int) -> None:
    if digits > MAX_DIGITS:
        raise core.InputError(f"The app takes {MAX_DIGITS:,} digits. The command line takes more.")


def _variables(found: list[Found]) -> list[Variable]:
    return [variable for each in found for variable in each.variables]


def _names(found: list[Found]) -> str:
    return " and ".join(each.file.name for each in found)
