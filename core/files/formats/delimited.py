"""Tables of numbers as text, the way spreadsheets, pandas, Octave and people write them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ..sources import File
from . import text, words
from .growing import Growing, chunks

MAX_BLOCKS = 200
NARROW = 3  # a line of counts above a table has at most this many values
TITLE_CELLS = 10  # a title may hold commas and a few counts, but is never as wide as a picture
MAX_NAMED = 20_000  # columns: more than the largest picture has
NUMBER = re.compile(r"[0-9]{1,9}")
INDEX_NAME = re.compile(r"|unnamed.*|index|(image|row)?_?id|#|n[or]\.?", re.IGNORECASE)
MISSING = re.compile(r"#?n/?a|null|none|#[\w/]+[!?]", re.IGNORECASE)
LOOKALIKES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\xa0\u202f", "--  ", "\u200b")


class Row(NamedTuple):
    number: int
    cells: str  # separated by commas, with decimal points


@dataclass(frozen=True, eq=False)
class Sheet:
    """Where a table's values stand in their file."""

    lines: Array
    columns: Sequence[int]  # counted from 0
    header: list[str]
    words: tuple[str, ...]  # some of a column that holds words, if they repeat as labels do

    def place(self, row: int, column: int) -> str:
        return _place(self.lines[row], self.columns[column], self.header)


@dataclass(frozen=True, eq=False)
class Block:
    """Consecutive rows of one width."""

    values: Array
    sheet: Sheet

    @property
    def line(self) -> int:
        return int(self.sheet.lines[0])


def read(file: File) -> list[Block]:
    """One table, or a few of different widths one below the other."""
    blocks: list[Block] = []
    by_width = groupby(_rows(file), key=lambda row: row.cells.count(","))
    for count, (commas, rows) in enumerate(by_width):
        if count > MAX_BLOCKS:
            break
        blocks += _block(rows, commas + 1, file, sum(block.values.nbytes for block in blocks))
    tables = _tables(blocks, file)
    if not tables or count > MAX_BLOCKS:
        if found := words.like_labels([line.split(",")[-1] for line in text.head(file)[1:]]):
            raise file.error(f"it holds {words.complaint(found)}")
        raise file.error("it is text, but not a table of numbers with rows of equal length.")
    return tables


def _rows(file: File) -> Iterator[Row]:
    separator, decimal_comma = _dialect(text.head(file))
    for number, line in enumerate(text.lines(file), start=1):
        line = line if line.isascii() else line.translate(LOOKALIKES)
        line = line.lstrip("[ ").rstrip("],;|\t ")
        if not line.strip("`-=_*") or (line[0] in "#%" and not MISSING.match(line)):
            continue
        if '"' in line:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            line = ",".join(cell.replace(",", ".") for cell in cells).rstrip(",")
        elif separator != "," or decimal_comma:
            line = line.replace(",", ".") if decimal_comma else line
            line = ",".join(line.split()) if separator == " " else line.replace(separator, ",")
        if line:
            yield Row(number, words.ends_as_digits(line))


def _dialect(head: list[str]) -> tuple[str, bool]:
    """The separator, and whether a comma is a decimal mark."""
    numeric = [line for line in head if not re.search(r"[A-DF-Za-df-z]{2}", line)] or head
    line = max(numeric, key=len, default="").strip().rstrip(";,")
    for separator in ";\t|":
        if separator in line and not re.search(r",[\t ]", line):
            return separator, True
    if "," not in line or re.search(r"\d\"? +\"?[-+]?\d", line):
        return " ", True
    # "0,335" alone on each line is a column of decimals. "12,7" is an id and a label.
    is_one_column = all(line.count(",") <= 1 and "." not in line for line in numeric)
    return (" ", True) if is_one_column and re.search(r"\d,\d{3}", line) else (",", False)


def _block(rows: Iterator[Row], width: int, file: File, held: int) -> list[Block]:
    """Nothing, if the rows are all titles and headers."""
    header: list[str] = []
    for first in rows:
        cells = [cell.strip() for cell in first.cells.split(",")]
        if not _is_heading(cells):
            break
        header = cells
    else:
        return []
    has_index = width > 1 and bool(header and INDEX_NAME.fullmatch(header[0]))
    first_rows = [first, *islice(rows, 20 if len(first.cells) < text.HEAD_LENGTH / 20 else 1)]
    ends = [(row.cells.partition(",")[0], row.cells.rpartition(",")[2]) for row in first_rows]
    # A column of names, notes or row numbers may stand at either end.
    start = int(has_index or (width > NARROW and all(_is_name(cells[0]) for cells in ends)))
    stop = width - int(width > NARROW and all(_is_name(cells[-1]) for cells in ends))
    columns = _in_order(range(start, stop), header)
    values, lines = Growing(file, held), []
    for chunk in chunks(chain(first_rows, rows), lambda row: len(row.cells)):
        values.append(_numbers(chunk, columns, header, file))
        lines.append(np.array([row.number for row in chunk], np.int32))
    firsts, lasts = zip(*ends, strict=True)
    found = words.like_labels(firsts) or words.like_labels(lasts)
    sheet = Sheet(np.concatenate(lines), columns, header, found)
    return [Block(values.array.reshape(-1, len(columns)), sheet)]


def _in_order(columns: range, header: list[str]) -> Sequence[int]:
    """Numbered names go by their numbers, even if sorted as text: pixel0, pixel1, pixel10."""
    if not header or len(header) > MAX_NAMED:
        return columns
    stems = {column: NUMBER.sub("#", header[column]) for column in columns}
    [(usual, _)] = Counter(stems.values()).most_common(1)
    numbered = [column for column in columns if stems[column] == usual]
    numbered.sort(key=lambda column: [*map(int, NUMBER.findall(header[column]))])
    others = [column for column in columns if stems[column] != usual]
    if len(others) > len(numbered):
        return columns
    last = max(numbered)  # a label or a bias that strayed among them goes to the front
    return [c for c in others if c < last] + numbered + [c for c in others if c > last]


def _place(line: int, column: int, header: list[str]) -> str:
    name = f" ({header[column][:40]})" if header and header[column] else ""
    return f"line {line}, value {column + 1}{name}"


def _is_heading(cells: list[str]) -> bool:
    names = sum(map(_is_name, cells[:1_000]))
    is_title = len(cells) <= TITLE_CELLS and sum(map(_is_number, cells)) <= NARROW
    if names and (2 * names >= len(cells[:1_000]) or is_title):
        return True
    # pandas numbers its columns, and a label or an index may stand at either end.
    middle = cells[2:-1]
    if len(middle) > 10 and middle[0] in ("1", "10", "100") and middle == sorted(set(middle)):
        return all(map(str.isdecimal, middle))  # and they may have been sorted as text
    if len(middle) >= 5 and middle[0] in ("0", "1", "2", "3"):
        return middle == [str(int(middle[0]) + step) for step in range(len(middle))]
    return cells == ["", "0"]


def _is_name(cell: str) -> bool:
    is_text = any(map(str.isalpha, cell)) and not _is_number(cell)
    return is_text and not MISSING.fullmatch(cell.strip())


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return cell.isascii() and "_" not in cell  # Python's float takes more than NumPy's


def _numbers(rows: list[Row], columns: Sequence[int], header: list[str], file: File) -> Array:
    """As bytes where they are whole and small, which is quicker and an eighth of the size."""
    lines = [row.cells for row in rows]
    for dtype in (np.uint8, np.float64):
        try:
            values = np.loadtxt(
                lines, dtype, comments=None, delimiter=",", usecols=columns, ndmin=2
            )
        except ValueError:
            continue
        small = values.clip(0, 255).astype(np.uint8) if np.isfinite(values).all() else values
        return small if np.array_equal(small, values) else values
    for row in rows:
        cells = row.cells.split(",")
        for column in columns:
            if not _is_number(cell := cells[column]):
                problem = (
                    f"{cell.strip()[:40]!r} is not a number" if cell.strip() else "it is empty"
                )
                if len(rows) == 1 and len(cells) > 1_000:
                    raise file.error(
                        f"all {len(cells):,} values are on one line, with no row breaks, and some "
                        f"have run together ({problem}). Export it again, one row a line."
                    )
                raise file.error(f"{_place(row.number, column, header)}: {problem}.")
    raise file.error(f"the lines from {rows[0].number} on hold something that is not a number.")


def _tables(blocks: list[Block], file: File) -> list[Block]:
    """Blocks without their lines of counts, joined where only a title came between them."""
    widest = max((block.values.shape[1] for block in blocks), default=0)
    kept: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        is_small = max(block.values.shape) <= NARROW
        if following and is_small:
            counts_next = set(block.values.flat) <= set(following.values.shape)
            if counts_next or (not kept and widest > NARROW):
                continue
        kept.append(block)
    tables = []
    for width, same in groupby(kept, key=lambda block: block.values.shape[1]):
        run = list(same)
        table, sheet = run[0].values, run[0].sheet
        if run[1:]:
            parts = [block.values for block in run]
            joined = sum(part.size for part in parts) * max(part.itemsize for part in parts)
            file.check_unpacked(joined + sum(part.nbytes for part in parts))
            table = np.concatenate(parts)
            sheet = replace(sheet, lines=np.concatenate([block.sheet.lines for block in run]))
        if len(table) == 1 and len(run) < len(kept):
            usual = max(kept, key=lambda block: len(block.values)).values.shape[1]
            raise file.error(
                f"line {run[0].line} has {width:,} values where the others have {usual:,}. "
                "The file may be cut short, or a value may be missing."
            )
        tables.append(Block(table, sheet))
    if len({table.values.shape[1] for table in tables}) < len(tables):
        raise file.error(f"its rows differ in length, from line {kept[1].line} on.")
    return [_without_count(table) for table in tables]


def _without_count(table: Block) -> Block:
    """A single column may start with its own length."""
    values, sheet = table.values, table.sheet
    if values.shape[1] == 1 and values[0, 0] == len(values) - 1 > 10:
        return Block(values[1:], replace(sheet, lines=sheet.lines[1:]))
    return table
