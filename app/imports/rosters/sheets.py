"""Reads a CSV, TSV, .xlsx or .ods file as sheets of numbered rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import chardet
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from app.imports.core.names import visible_text
from app.imports.core.schemas import unreadable
from app.imports.rosters.cells import UNSAVED_FORMULA
from app.imports.rosters.columns import columns_headed
from app.imports.rosters.workbook_scan import DAMAGED, Layout, scan_workbook

LARGEST_TEXT = 8_000_000
MOST_COLUMNS = 200

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Row:
    number: int
    """Counted from 1, as the spreadsheet shows it."""
    cells: dict[int, str]
    """The cells that are not empty, by column index from 0."""
    width: int


@dataclass(frozen=True)
class Sheet:
    name: str | None
    """None for a text file."""
    description: str
    rows: Iterator[Row]
    """The rows that are not empty, read lazily."""
    hidden: bool = False


def open_sheets(file: bytes) -> list[Sheet]:
    """Tell the format from the content, since a file's name is often wrong."""
    if file.startswith(_OLD_OFFICE):
        raise unreadable("That is an old .xls, or has a password. Save it as plain .xlsx or CSV.")
    return _workbook(file) if file.startswith(_ZIP) else [_text_sheet(file)]


def _rows(records: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        values = ((place, value) for place, value in enumerate(record) if value != "")
        texts = ((place, text) for place, value in values if (text := _cell_text(value)))
        cells = dict(islice(texts, MOST_COLUMNS + 1))
        if len(cells) > MOST_COLUMNS:
            raise unreadable(f"Row {number}: a roster has {MOST_COLUMNS} columns at most.")
        if cells:
            yield Row(number, cells, len(record))


def _cell_text(value: object) -> str:
    match value:
        case CellError():
            return value.value
        case float():
            return f"{value:.15g}"  # Spreadsheets show 15 significant digits.
        case _:
            return visible_text(str(value))


def _workbook(file: bytes) -> list[Sheet]:
    layouts = scan_workbook(file)
    sheets = []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(file)) as book:
            for info in book.sheets_metadata:
                sheet = book.get_sheet_by_name(info.name, load_merged_cells=False)
                grid: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                _apply_layout(grid, layouts.get(info.name, Layout()))
                hidden = info.visible != SheetVisibleEnum.Visible
                sheets.append(Sheet(info.name, f'the sheet "{info.name}"', _rows(grid), hidden))
    except CalamineError as error:
        raise unreadable(DAMAGED) from error
    return sheets


def _apply_layout(grid: list[list[Any]], layout: Layout) -> None:
    """Copy a merged cell's value to each row that it spans, and mark unsaved formulas.

    Only numbers are also copied sideways. Text merged sideways is a title or a subheading.
    """
    height, width = len(grid), len(grid[0]) if grid else 0
    for row, column in layout.unsaved:
        if 0 <= row < height and 0 <= column < width:
            grid[row][column] = UNSAVED_FORMULA
    in_use = [any(value != "" for value in row) for row in grid]
    for rows, columns in layout.merged:
        if 0 <= rows.start < height and 0 <= columns.start < width:
            value = grid[rows.start][columns.start]
            spanned = columns if isinstance(value, int | float) else columns[:1]
            for row, column in product(rows, spanned):
                if row < height and column < width and in_use[row]:
                    grid[row][column] = value


def _text_sheet(file: bytes) -> Sheet:
    if len(file) > LARGEST_TEXT:
        raise unreadable(f"A roster in text may be {LARGEST_TEXT // 10**6} MB at most.")
    found = chardet.detect(
        file, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(file) + 1
    )
    try:
        text = file.decode(found["encoding"] or "utf-8")
    except UnicodeError as error:
        raise unreadable("That is not a roster. Save it as CSV in UTF-8, .xlsx or .ods.") from error
    text = re.sub(r"\Asep=.\r?\n", "", text)  # A hint to Excel, which does not count it as a row.
    separator = max(_SEPARATORS, key=lambda candidate: _most_headings(text, candidate))
    description = f"text with {_SEPARATORS[separator]} between its cells"
    return Sheet(None, description, _rows(_records(text, separator)))


def _most_headings(text: str, separator: str) -> int:
    """The right separator yields the most headings. Counting commas is misled by lists of tags."""
    lines = text[:100_000].splitlines()[:200]
    headings = (sum(bool(columns_headed(cell)) for cell in line.split(separator)) for line in lines)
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
