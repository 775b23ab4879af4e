"""However a roster is saved, it gives the same units."""

import csv
import io
import re
import unicodedata
import zipfile
from datetime import date

import pytest

from tests.support.roster_files import CAMPAIGN, changed, ods, read, refusal, text, units, xlsx

HEADER, FIRST, SECOND = CAMPAIGN
UNTIDY = [
    ["The armies, by name, in spring"],
    [],
    *(["", *row[:3], "", *row[3:], ""] for row in (HEADER, FIRST)),
    [],
    ["", *SECOND[:3], "", *SECOND[3:], ""],
]
SAVED = {
    "semicolons": text(CAMPAIGN, delimiter=";"),
    "tabs": text(CAMPAIGN, delimiter="\t"),
    "a hint for Excel": "sep=;\r\n" + text(CAMPAIGN, delimiter=";"),
    "old Mac line ends": text(CAMPAIGN, lineterminator="\r"),
    "all quoted and spaced": text(CAMPAIGN, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "hard spaces": [[f"\xa0{cell} \u200b" for cell in row] for row in CAMPAIGN],
    "loose accents": unicodedata.normalize("NFD", text(CAMPAIGN)),
    "capitals": [[heading.upper() for heading in HEADER], FIRST, SECOND],
    "other words": changed(CAMPAIGN, 0, HP="Hit Points", Defense="Defence", Armor="armour:"),
    "prefixes": changed(CAMPAIGN, 0, Defense="campaign_defense", Speed="Speed (campaign)"),
    "another order": [row[::-1] for row in CAMPAIGN],
    "typed figures": changed(CAMPAIGN, Offense="2D6 + 1", Defense="+3", HP="12.0", Armor="1,00"),
    "typeset figures": changed(CAMPAIGN, 2, Offense="4.0", Defense="\N{MINUS SIGN}1", Tags="-"),
    "scientific figures": changed(CAMPAIGN, HP="1.20E+01"),
    "tags on lines": changed(CAMPAIGN, Tags="spears\nengineer;"),
    "asides": [HEADER, ["North"], FIRST, HEADER, SECOND, ["Total", "", "", 20]],
    "untidy text": text(UNTIDY, delimiter=";"),
    "untidy xlsx": xlsx(Army=UNTIDY),
    "untidy ods": ods(Army=UNTIDY),
    "a formula's result": xlsx(Army=changed(CAMPAIGN, HP=12.000000000000002)),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_units_are_those_of_a_clean_file(way):
    assert units(SAVED[way]) == units(CAMPAIGN)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_one_accent_in_a_short_file_is_read_rightly(encoding):
    for name in ["Légion", "Ça", "Ñ", "Città", "Ærø", "Große", "Cœur", "Müller €", "d\u2019Or"]:
        [unit] = units(f"Name\tFaction\tHP\r\n{name}\tRed\t3\r\n".encode(encoding)).values()
        assert unit.name == name


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Царская гвардия", "Вольные казаки", "Осадные пушки"]),
        ("cp1250", ["Chorągiew książęca", "Piechota łanowa", "Działa oblężnicze"]),
    ],
)
def test_other_code_pages_are_read(encoding, names):
    roster = text([["Name", "Faction", "HP"], *([name, names[0], 5] for name in names)])
    assert [unit.name for unit in units(roster.encode(encoding)).values()] == names


MERGED = [
    ["The armies"],
    ["Faction", "Province", "Name", "HP", "Offense", "Armor"],
    ["Red", "Keep", "Wall", 12, "2d6", 2],
    ["", "", "Gate", 10, "1d8", ""],
    ["", "March", "Riders", 8, "1d6", ""],
]


def merge_cells(book):
    for cells in ("A1:F1", "A3:A5", "B3:B4", "F3:F4"):
        book["Army"].merge_cells(cells)


@pytest.mark.parametrize(
    "file",
    [
        xlsx(merge_cells, Notes=[["None"]], Army=MERGED),
        ods(spans={(0, 0): (1, 6), (2, 0): (3, 1), (2, 1): (2, 1), (2, 5): (2, 1)}, Army=MERGED),
    ],
    ids=["xlsx", "ods"],
)
def test_a_merged_cell_counts_for_each_of_its_rows(file):
    assert [
        (unit.faction, unit.campaign.province, unit.campaign.armor) for unit in units(file).values()
    ] == [("red", "keep", 2), ("red", "keep", 2), ("red", "march", 0)]


def with_result(saved):
    """A workbook whose first Armor is a formula, with this XML as its result."""
    source = zipfile.ZipFile(io.BytesIO(xlsx(A=changed(CAMPAIGN, Armor="=3-2"))))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as book:
        for name in source.namelist():
            book.writestr(name, re.sub(rb"</f>.*?</c>", b"</f>%s</c>" % saved, source.read(name)))
    return file.getvalue()


def test_a_formula_gives_its_saved_result_or_is_refused():
    assert units(with_result(b"<v>1</v>")) == units(CAMPAIGN)
    for unsaved in (b"", b"<v></v>", b"<v>0</v>"):
        assert "Row 2, column F (Armor): its formula has no saved" in refusal(with_result(unsaved))


def test_an_accent_at_the_end_of_a_long_file_is_read_rightly():
    roster = "Name,Faction,HP,Notes\n" + f"Foot,Red,3,{'x' * 999}\n" * 300 + "Légion,Red,3,\n"
    assert units(roster.encode("cp1252"))["legion"].name == "Légion"


@pytest.mark.parametrize("save", [text, lambda it: xlsx(A=it), lambda it: ods(A=it)])
def test_rows_and_columns_are_the_spreadsheets(save):
    rows = [[], ["Two\nlines"], *(["", *row] for row in changed(CAMPAIGN, 2, HP="many"))]
    assert 'Row 5, column E (HP): "many" is not a whole number.' in refusal(save(rows))


def test_all_that_is_not_read_is_named():
    army = [["Spring"], *changed(CAMPAIGN, Tactcs=1, Type="Foot"), ["Ask Ann"]]
    imported = read(
        xlsx(
            lambda book: setattr(book["Old"], "sheet_state", "hidden"),
            Old=army,
            Heroes=[["Name", "Faction", "HP"], ["Una", "Vale", 20]],
            Army=army,
        )
    )
    assert imported.understood[0] == '2 units in army, from the sheet "Army".'
    assert imported.left_out == (
        "Column K (Tactcs), which is not a roster's. Did you mean Tactics?",
        "Column L (Type), as the file has no other battle columns.",
        'Row 1, which is no unit: "Spring".',
        'Row 5, which is no unit: "Ask Ann".',
        'The hidden sheet "Old".',
        'The sheet "Heroes".',
    )


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as it:
        it.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "That file is empty": lambda: b"",
    "No header was found": lambda: [FIRST, SECOND],
    "no units below the header in row 1": lambda: [HEADER],
    "That is not a roster": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "an old .xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "is damaged": lambda: xlsx(A=CAMPAIGN)[:-100],
    "is not .xlsx or .ods": lambda: zipped("letter.txt", "Dear Ann"),
    "Save it again": lambda: zipped("xl/workbook.xml", "<workbook/>"),
    "Row 2: a cell starts with a quotation mark": lambda: 'Name,HP,Faction\nA,1,"Red\nB,1,Red',
    "Row 2: it runs to column E": lambda: "Name,Faction,HP,Tags\nA,Red,1,foot,slow",
    "Row 3: all of it is in one cell": lambda: "Name,Faction,HP\nA,Red,1\nB;Red;1",
    "#REF! is a formula that failed": lambda: xlsx(A=changed(CAMPAIGN, Name="#REF!")),
    '"2020-01-02" is not a whole': lambda: xlsx(A=changed(CAMPAIGN, HP=date(2020, 1, 2))),
    "Row 5002: a roster has 5,000 units": lambda: "Name,Faction,HP\n" + "A,Red,1\n" * 900_000,
    "200 columns at most": lambda: "Name,Faction,HP" + ",x" * 999,
    "rows so far hold no unit": lambda: "Name,Faction,HP\n" + "x\n" * 2000,
    "8 MB at most": lambda: b"x" * 8_000_001,
    "unpacks to more than 64 MB": lambda: zipped("content.xml", bytes(64_000_001)),
    "row 1,048,576 and column 16,384": lambda: xlsx(
        lambda book: book["A"].cell(1_048_576, 16_384, "x"), A=CAMPAIGN
    ),
    "more than 2,000,000 cells": lambda: ods(repeat_last_row=1_000_000, A=CAMPAIGN),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_with_the_cause(cause):
    assert cause in refusal(REFUSED[cause]())


def test_the_largest_roster_is_read():
    assert len(units("Name,Faction,HP\n" + "Foot,Red,1\n" * 5000)) == 5000
