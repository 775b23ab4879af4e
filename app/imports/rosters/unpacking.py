"""Measures a workbook before it is opened.

The reader holds each sheet as a full rectangle, so a few bytes can ask it for gigabytes: a value
in the far corner of an .xlsx, or a row that an .ods repeats a million times.
"""

import io
import re
import zlib
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from app.imports.result import unreadable

LARGEST_UNPACKED = 64_000_000
MOST_CELLS = 2_000_000
DAMAGED = "That workbook is damaged, or is not .xlsx or .ods. Save it again, or as CSV."

_ADDRESS = re.compile(r"([A-Z]+)([0-9]+)")


def check_workbook(file: bytes) -> None:
    try:
        with ZipFile(io.BytesIO(file)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise unreadable(
                    f"That workbook unpacks to more than {LARGEST_UNPACKED // 10**6} MB. "
                    "Save the roster's sheet by itself."
                )
            names = archive.namelist()
            # The test also finds a member that is larger than it says.
            if archive.testzip() or not {"xl/workbook.xml", "content.xml"} & set(names):
                raise unreadable(DAMAGED)
            extent = _Extent()
            for name in names:
                if re.fullmatch(r"content\.xml|xl/.*\.xml", name):
                    parser = expat.ParserCreate()
                    parser.StartElementHandler = extent.meet
                    parser.Parse(archive.read(name), True)
    except (BadZipFile, EOFError, RuntimeError, ValueError, expat.ExpatError, zlib.error) as error:
        raise unreadable(DAMAGED) from error


class _Extent:
    """The cells from A1 to the farthest value of each sheet. Formatting alone does not count."""

    def __init__(self) -> None:
        self._earlier_sheets = 0
        self._height = self._width = 0
        self._row = self._column = 0

    def meet(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier_sheets += self._height * self._width
                self._height = self._width = self._row = self._column = 0
            # .xlsx gives addresses, or else means the next place.
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "c":
                self._column += 1
                if address := _ADDRESS.fullmatch(attributes.get("r", "").upper()):
                    self._row, self._column = int(address[2]), _column_number(address[1])
            case "v" | "is":
                self._reach()
            # .ods gives runs.
            case "table-row":
                self._row += int(attributes.get("table:number-rows-repeated", 1))
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if any(
                    name.startswith("office:") or name == "table:formula" for name in attributes
                ):
                    self._reach()

    def _reach(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if self._earlier_sheets + self._height * self._width > MOST_CELLS:
            raise unreadable(
                f"That workbook spans more than {MOST_CELLS:,} cells: one sheet reaches row "
                f"{self._height:,} and column {self._width:,}. Copy the roster to a new one."
            )


def _column_number(letters: str) -> int:
    return sum((ord(it) - ord("A") + 1) * 26**power for power, it in enumerate(letters[:-9:-1]))
