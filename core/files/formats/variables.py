"""Any supported file as named arrays of numbers. The content decides the format, not the name."""

import gzip
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import IO

import numpy as np

from ...arrays import Array
from ...errors import InputError
from .. import sources
from ..sources import File
from . import binary, delimited, hdf5, keras, notes, octave_text, text, words
from .notes import Notes

MAX_FILES = 100
MAX_ZIP_ENTRIES = 10_000  # with folders, and the hidden files that are skipped
ZIP_ENTRY = b"PK\x01\x02"
PIECE = 2**20  # bytes unpacked at a time
REFUSED = {
    b"Octave-1-": "this is Octave's own binary format. In Octave, save it again with save -v7.",
    b"\x80": "this is a Python pickle, which could run code, so it is never opened. Use np.savez.",
    b"\xd0\xcf\x11\xe0": "this is an Excel workbook. Save it as CSV.",
    b"\x89PNG": "this is a picture. Read pictures on the Draw page, or with the read command.",
    b"\xff\xd8\xff": "this is a photo. Read photos on the Draw page, or with the read command.",
}


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: Array
    sheet: delimited.Sheet | None = None  # if it was a table in text
    words: tuple[str, ...] = ()  # a few of those that stood in it, or beside it, as labels do
    notes: Notes = field(default_factory=dict)  # what its file says of the network

    def __str__(self) -> str:
        return f"{self.name} ({'x'.join(map(str, self.values.shape)) or 'one number'})"

    def check_finite(self) -> None:
        if self.values.dtype.kind == "f" and not np.isfinite(self.values).all():
            place = np.unravel_index(np.isfinite(self.values).argmin(), self.values.shape)
            where = ", ".join(str(index + 1) for index in place)
            where = self.sheet.place(*map(int, place)) if self.sheet else f"position {where}"
            raise InputError(f"{self} holds NaN or infinite values, the first at {where}.")


def read_variables(given: Iterable[sources.Source]) -> list[Variable]:
    variables = []
    for file in map(sources.load, given):
        try:
            found = _with_notes(_parse(file))
        except InputError:
            raise
        except Exception as error:  # each format's library fails on damage in its own way
            raise file.error("the file is damaged or cut short, and cannot be read.") from error
        if found and not any(variable.values.size for variable in found):
            raise file.error(f"it holds {words.complaint(found[0].words)}")
        if not found:
            raise file.error("it holds no numeric matrix. Cells and structs in a .mat are skipped.")
        spoken = next((variable.words for variable in found if variable.words), ())
        variables += [replace(each, words=spoken) for each in found if each.values.size]
        file.check_unpacked(_size(variables))
    if not variables:
        raise InputError("No file was given.")
    return variables


def describe(variables: list[Variable]) -> str:
    return ", ".join(map(str, variables[:10])) + (", and more" if len(variables) > 10 else "")


def without_row_numbers(table: Array) -> Array:
    """Drops a first column that only counts the rows, as spreadsheets and pandas add."""
    if table.ndim != 2 or min(table.shape) < 2 or table[0, 0] not in (0, 1):
        return table
    if table[-1, 0] != len(table) - 1 + int(table[0, 0]):
        return table
    counts = np.array_equal(table[:, 0], np.arange(len(table)) + int(table[0, 0]))
    return table[:, 1:] if counts else table


def _parse(file: File, unpacked: bool = False, config: bytes = b"") -> list[Variable]:
    """`config` is the description that came with it in a .keras archive."""
    start = file.start
    for signature, reason in REFUSED.items():
        if start.startswith(signature):
            raise file.error(reason)
    if start.startswith((b"\x1f\x8b", b"PK")):
        if unpacked:
            raise file.error("this is an archive inside an archive. Unpack it first.")
        return _parse_archive(file)
    if start.startswith(hdf5.SIGNATURES):
        contents = hdf5.read(file)
        if config:
            contents = replace(contents, model_config=config)
        if not keras.matches(contents):
            return _variables(file, list(contents.arrays.items()))
        thetas, stated = keras.read(file, contents)
        return [Variable(name, theta, notes=stated) for name, theta in thetas]
    if reader := binary.reader_for(start):
        return _variables(file, reader(file))
    if octave_text.matches(head := text.head(file)):
        return _variables(file, octave_text.read(file))
    tables, stem, stated = delimited.read(file), _stem(file), notes.in_comments(head)
    return [
        Variable(f"table {n}" if tables[1:] else stem, t.values, t.sheet, t.sheet.words, stated)
        for n, t in enumerate(tables, start=1)
    ]


def _parse_archive(file: File) -> list[Variable]:
    variables: list[Variable] = []
    config = b""
    for name, packed in _unzip(file) if file.start.startswith(b"PK") else _gunzip(file):
        if name == keras.CONFIG:
            config = packed.read(keras.MAX_CONFIG_BYTES + 1)
            continue
        with tempfile.TemporaryFile() as member:
            while piece := packed.read(PIECE):
                member.write(piece)
                file.check_unpacked(member.tell() + _size(variables))
            member.flush()
            shown = file.name if name == keras.WEIGHTS else name
            variables += _parse(replace(file, name=shown, data=member), True, config)
        file.check_unpacked(_size(variables))
    return variables


def _stem(file: File) -> str:
    return PurePath(file.name).stem


def _variables(file: File, named: binary.Named) -> list[Variable]:
    return [each for name, values in named if (each := _variable(name or _stem(file), values))]


def _with_notes(variables: list[Variable]) -> list[Variable]:
    """A note that was a variable of its own goes to those that came with it."""
    alone = [each for each in variables if each.notes and not each.values.size]
    stated = {name: said for each in alone for name, said in each.notes.items()}
    return [v if v.notes else replace(v, notes=stated) for v in variables if v not in alone]


def _variable(name: str, values: Array) -> Variable | None:
    """Words that are like labels, but name no digits, leave a variable without values."""
    is_text = values.dtype.kind in "US" and values.size == 1
    if is_text and (stated := notes.note(name, values.astype(str).item())):
        return Variable(name, np.empty(0), notes=stated)
    if values.dtype.kind in "US" and 1 < values.size <= text.MAX_LINES:
        if (numbers := words.as_digits(values)) is not None:
            return Variable(name, numbers)
        if found := words.like_labels(values.flat[: text.HEAD_LINES].astype(str).tolist()):
            return Variable(name, np.empty(0), words=found)
    return Variable(name, values) if values.size and values.dtype.kind in "biuf" else None


def _size(variables: list[Variable]) -> int:
    """A stack of pictures in MATLAB's order counts twice, because it is copied to make rows."""
    arrays = [np.squeeze(variable.values) for variable in variables]
    copied = [array for array in arrays if array.ndim == 3 and not array.flags.c_contiguous]
    return sum(array.nbytes for array in arrays + copied)


def _gunzip(file: File) -> Iterator[tuple[str, IO[bytes] | gzip.GzipFile]]:
    with file.open() as stream:
        yield file.name.removesuffix(".gz"), gzip.GzipFile(fileobj=stream)


def _unzip(file: File) -> Iterator[tuple[str, IO[bytes]]]:
    with file.open() as stream:  # zipfile would make an object of each entry before it is counted
        entries = sum(piece.count(ZIP_ENTRY) for piece in iter(lambda: stream.read(PIECE), b""))
    if entries > MAX_ZIP_ENTRIES:
        raise file.error(f"it holds more than {MAX_FILES} files.")
    with file.open() as stream, zipfile.ZipFile(stream) as archive:
        names = archive.namelist()
        if "[Content_Types].xml" in names or "mimetype" in names:
            raise file.error("this is a spreadsheet or a document. Save it as CSV.")
        if any(name.endswith(".pkl") for name in names):
            raise file.error(REFUSED[b"\x80"])
        members = [
            member
            for member in archive.infolist()
            if member.file_size and not PurePath(member.filename).name.startswith(".")
        ]
        if keras.CONFIG in names and keras.WEIGHTS in names:
            members = [archive.getinfo(keras.CONFIG), archive.getinfo(keras.WEIGHTS)]
        if len(members) > MAX_FILES:
            raise file.error(f"it holds more than {MAX_FILES} files.")
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise file.error("its compression has no size check. Unpack it first.")
        file.check_unpacked(sum(member.file_size for member in members))
        for member in members:
            yield member.filename, archive.open(member)
