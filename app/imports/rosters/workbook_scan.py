"""Scans a workbook's XML for its size, merged cells and unsaved formulas, before opening it.

Calamine, which opens it, holds each sheet as a full rectangle, so a few bytes can ask for
gigabytes: a value in the far corner of an .xlsx, or a row that an .ods repeats a million times.
"""

import io
import re
import zlib
from dataclasses import dataclass, field
from posixpath import basename
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from app.imports.core.schemas import unreadable

LARGEST_UNPACKED = 64_000_000
MOST_CELLS = 2_000_000
DAMAGED = "That workbook is damaged, or is not .xlsx or .ods. Save it again, or as CSV."

_ADDRESS = re.compile(r"([A-Z]+)([0-9]+)")


@dataclass
class Layout:
    """What the scan found in one sheet. Rows and columns count from 0."""

    merged: list[tuple[range, range]] = field(default_factory=list)
    """The rows and the columns of each merged cell."""
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    """The formulas that have no saved result."""


def scan_workbook(file: bytes) -> dict[str, Layout]:
    """Each sheet's layout, by its name. Refuses a workbook that is too large to open."""
    try:
        with ZipFile(io.BytesIO(file)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise unreadable(
                    f"That workbook unpacks to more than {LARGEST_UNPACKED // 10**6} MB. "
                    "Save the roster's sheet by itself."
                )
            names = archive.namelist()
            # `testzip` also finds a member that is larger than its header claims.
            if archive.testzip() or not {"xl/workbook.xml", "content.xml"} & set(names):
                raise unreadable(DAMAGED)
            scan = _Scan()
            # Read workbook.xml first, since it says whether the sheets' results were calculated.
            for name in sorted(names, key=lambda name: "workbook.xml" not in name):
                if re.fullmatch(r"content\.xml|xl/.*\.xml|xl/_rels/workbook\.xml\.rels", name):
                    scan.read(name, archive.read(name))
            return scan.layouts()
    except (
        BadZipFile,
        EOFError,
        OverflowError,
        RuntimeError,
        ValueError,
        expat.ExpatError,
        zlib.error,
    ) as error:
        raise unreadable(DAMAGED) from error


class _Scan:
    """Counts the cells from A1 to each sheet's farthest value. Formatting alone does not count."""

    def __init__(self) -> None:
        self._earlier_sheets = self._merged_cells = 0
        self._height = self._width = 0
        self._row = self._column = 0
        self._layout = Layout()
        self._by_name: dict[str, Layout] = {}
        self._by_file: dict[str, Layout] = {}
        self._links: dict[str, str] = {}
        self._targets: dict[str, str] = {}
        self._never_calculated = False
        self._is_formula = self._is_text = self._in_result = False
        self._result = ""

    def read(self, name: str, xml: bytes) -> None:
        self._layout = self._by_file.setdefault(basename(name), Layout())
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start_element
        parser.EndElementHandler = self._end_element
        parser.CharacterDataHandler = self._character_data
        parser.Parse(xml, True)

    def layouts(self) -> dict[str, Layout]:
        files = {name: self._targets.get(link, "") for name, link in self._links.items()}
        return self._by_name | {
            name: self._by_file[file] for name, file in files.items() if file in self._by_file
        }

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier_sheets += self._height * self._width
                self._height = self._width = self._row = self._column = 0
                if name := attributes.get("table:name"):
                    self._layout = self._by_name[name] = Layout()
            # .xlsx keeps each sheet in a file of its own, which a link leads to.
            case "sheet":
                links = (value for key, value in attributes.items() if key.endswith(":id"))
                self._links[attributes.get("name", "")] = next(links, "")
            case "Relationship":
                self._targets[attributes.get("Id", "")] = basename(attributes.get("Target", ""))
            case "calcPr":  # Programs that cannot calculate set this, and save each result as 0.
                self._never_calculated = attributes.get("fullCalcOnLoad") in ("1", "true")
            # In .xlsx, a row or a cell without an address follows the one before.
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "c":
                self._column += 1
                if address := _ADDRESS.fullmatch(attributes.get("r", "").upper()):
                    self._row, self._column = int(address[2]), _column_number(address[1])
                self._is_formula, self._result = False, ""
                self._is_text = attributes.get("t") in ("str", "inlineStr")
            case "f":
                self._is_formula = True
            case "v" | "is":
                self._in_result = True
                self._count_cell()
            case "mergeCell":
                (left, top), (right, bottom) = _ADDRESS.findall(attributes.get("ref", "") * 2)[:2]
                self._merge(
                    range(int(top) - 1, int(bottom)),
                    range(_column_number(left) - 1, _column_number(right)),
                )
            # .ods has no addresses, but a count of repeats for each row and cell.
            case "table-row":
                self._row += int(attributes.get("table:number-rows-repeated", 1))
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._start_ods_cell(attributes)

    def _start_ods_cell(self, attributes: dict[str, str]) -> None:
        row, column = self._row - 1, self._column
        self._column += int(attributes.get("table:number-columns-repeated", 1))
        has_value = any(name.startswith("office:") for name in attributes)
        if has_value or "table:formula" in attributes:
            self._count_cell()
        down = int(attributes.get("table:number-rows-spanned", 1))
        across = int(attributes.get("table:number-columns-spanned", 1))
        if has_value and down * across > 1:
            self._merge(range(row, row + down), range(column, column + across))

    def _character_data(self, text: str) -> None:
        if self._is_formula and self._in_result:
            self._result += text

    def _end_element(self, tag: str) -> None:
        self._in_result = False
        if self._is_formula and tag.rpartition(":")[2] == "c":
            is_missing = not (self._result or self._is_text)  # A formula may well give "".
            if is_missing or (self._never_calculated and self._result == "0"):
                self._layout.unsaved.append((self._row - 1, self._column - 1))

    def _merge(self, rows: range, columns: range) -> None:
        self._merged_cells += len(rows) * len(columns)
        if self._merged_cells > MOST_CELLS:
            raise unreadable(f"That workbook merges more than {MOST_CELLS:,} cells.")
        self._layout.merged.append((rows, columns))

    def _count_cell(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._earlier_sheets + self._height * self._width > MOST_CELLS:
            raise unreadable(
                f"That workbook spans more than {MOST_CELLS:,} cells: one sheet reaches row "
                f"{self._height:,} and column {self._width:,}. Copy the roster to a new one."
            )


def _column_number(letters: str) -> int:
    digits = (ord(letter) - ord("A") + 1 for letter in letters[:-9:-1])
    return sum(digit * 26**power for power, digit in enumerate(digits))
