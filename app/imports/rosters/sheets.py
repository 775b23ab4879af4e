"""A file's bytes, as sheets of numbered rows of text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import chardet
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from app.imports.result import unreadable
from app.imports.rosters.columns import meanings
from app.imports.rosters.unpacking import DAMAGED, check_workbook

LARGEST_TEXT = 8_000_000
MOST_COLUMNS = 200

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{BYTE ORDER MARK}"))
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Row:
    number: int
    """As the spreadsheet shows it."""
    cells: dict[int, str]
    """Those that hold something, by their place from 0."""
    width: int


@dataclass(frozen=True)
class Sheet:
    name: str | None
    """Only a workbook's sheets have one."""
    description: str
    rows: Iterator[Row]
    """Those that hold something, read as they are asked for."""
    hidden: bool = False


def open_sheets(file: bytes) -> list[Sheet]:
    """Goes by the content, since a file's name is often wrong."""
    if file.startswith(_OLD_OFFICE):
        raise unreadable("That is an old .xls, or has a password. Save it as plain .xlsx or CSV.")
    return _workbook(file) if file.startswith(_ZIP) else [_text_sheet(file)]


def _rows(records: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        values = ((place, value) for place, value in enumerate(record) if value != "")
        texts = ((place, text) for place, value in values if (text := _shown(value)))
        cells = dict(islice(texts, MOST_COLUMNS + 1))
        if len(cells) > MOST_COLUMNS:
            raise unreadable(f"Row {number}: a roster has {MOST_COLUMNS} columns at most.")
        if cells:
            yield Row(number, cells, len(record))


def _shown(value: object) -> str:
    match value:
        case CellError():
            return value.value
        case float():
            return f"{value:.15g}"  # As a spreadsheet rounds what its formulas give.
        case _:
            return unicodedata.normalize("NFC", str(value).translate(_INVISIBLE)).strip()


def _workbook(file: bytes) -> list[Sheet]:
    check_workbook(file)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(file)) as book:
            return [
                Sheet(
                    it.name,
                    f'the sheet "{it.name}"',
                    _rows(
                        book.get_sheet_by_name(it.name, load_merged_cells=False).to_python(
                            skip_empty_area=False, preserve_errors=True
                        )
                    ),
                    hidden=it.visible != SheetVisibleEnum.Visible,
                )
                for it in book.sheets_metadata
            ]
    except CalamineError as error:
        raise unreadable(DAMAGED) from error


def _text_sheet(file: bytes) -> Sheet:
    if len(file) > LARGEST_TEXT:
        raise unreadable(f"A roster in text may be {LARGEST_TEXT // 10**6} MB at most.")
    encoding = chardet.detect(file, include_encodings=_ENCODINGS, max_bytes=LARGEST_TEXT)[
        "encoding"
    ]
    try:
        text = file.decode(encoding or "utf-8")
    except UnicodeError as error:
        raise unreadable("That is not a roster. Save it as CSV in UTF-8, .xlsx or .ods.") from error
    text = re.sub(r"\Asep=.\r?\n", "", text)  # A hint to Excel, which does not count it as a row.
    separator = max(_SEPARATORS, key=lambda it: _most_headings(text, it))
    description = f"text with {_SEPARATORS[separator]} between its cells"
    return Sheet(None, description, _rows(_records(text, separator)))


def _most_headings(text: str, separator: str) -> int:
    """The right separator is the one that yields a header. Counting them is misled by tags."""
    lines = text[:100_000].splitlines()[:200]
    headings = (sum(bool(meanings(it)) for it in line.split(separator)) for line in lines)
    return max(headings, default=0)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    # Strict reading keeps a stray quote from swallowing rows, but allows no space after a quote.
    unpadded = re.sub(rf'("(?:[^"]++|"")*+")(?: +(?=[{separator}\r\n]|\Z))?', r"\1", text)
    lines = io.StringIO(unpadded, newline="")
    row = 1
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield record
            row += 1
    except csv.Error as error:
        cause = "a cell starts with a quotation mark and does not end with one, or is far too long"
        raise unreadable(f"Row {row}: {cause}.") from error
