"""What the text of one cell means. A reader raises `ValueError`, with the cause, if nothing."""

import json
import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import get_args

from pydantic import TypeAdapter

from app.imports.core.names import as_typed, folded
from engine.core.dice import Expression
from engine.model.units.roster import QUALITIES, UnitType

UNSAVED_FORMULA = "#NO RESULT!"
"""Stands for a formula whose workbook holds no result for it."""

_NOTHING = r"[-\N{EN DASH}\N{EM DASH}]+|n/a|none"
_FAILED_FORMULA = r"#(?:ref!|value!|div/0!|name\?|n/a|num!|null!|spill!|calc!|no result!)|err:\d+"
_FORMULA = r"[-=+@].*"
_DATE_OR_NUMBER = r"0\d+|\d+(?:[-/:.,e]\d+)+"
_NEEDS_GUARD = re.compile(f"'*(?:{_FORMULA}|{_DATE_OR_NUMBER}|{_NOTHING}|{_FAILED_FORMULA})", re.I)
_DICE = TypeAdapter[str](Expression)


def quoted(text: str) -> str:
    short = text if len(text) <= 40 else f"{text[:37]}..."
    return json.dumps(short, ensure_ascii=False)  # Control characters must not reach a terminal.


def either(choices: Sequence[str]) -> str:
    *most, last = choices
    return f"{', '.join(most)} or {last}" if most else last


def nearest(text: str, names: dict[str, str], cutoff: float = 0.6) -> list[str]:
    """Of names that are keyed by their folded spelling."""
    return [names[key] for key in get_close_matches(folded(text), names, cutoff=cutoff)]


def says_nothing(text: str) -> bool:
    return not text or bool(re.fullmatch(_NOTHING, text, re.I))


def guarded(text: str) -> str:
    """With an apostrophe before it, where a spreadsheet or we would take it for more than text."""
    return f"'{text}" if _NEEDS_GUARD.fullmatch(text) else text


def words(text: str) -> str:
    """Undoes `guarded`, and leaves the apostrophe of 'Tis alone."""
    if text == UNSAVED_FORMULA:
        raise ValueError(
            "its formula has no saved result. Recalculate the sheet, and save it again"
        )
    if re.fullmatch(_FAILED_FORMULA, text, re.I):
        raise ValueError(f"{text} is a formula that failed")
    text = " ".join(text.split())
    return text.removeprefix("'") if _NEEDS_GUARD.fullmatch(text) else text


def word_list(text: str) -> list[str]:
    items = (item.strip() for item in re.split(r"[,;|\r\n]", text))
    return [words(item) for item in items if not says_nothing(item)]


def _figures(text: str) -> str:
    return as_typed(words(text)).removeprefix("'")


def number(text: str) -> int:
    figures = _figures(text)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", figures):
        raise ValueError(f"{quoted(text)} may be thousands or a fraction. Write digits alone")
    if re.fullmatch(r"[+-]?\d(?:[.,]\d+)?[Ee]\+\d\d?", figures):  # A cell formatted as scientific.
        figures = f"{float(figures.replace(',', '.')):.15g}"
    found = re.fullmatch(r"([+-]? ?(?:\d{1,9}|\d{1,3} \d{3}))(?:[.,]0+)?", figures)
    if not found:
        raise ValueError(f"{quoted(text)} is not a whole number")
    return int(found[1].replace(" ", ""))


def dice(text: str) -> str:
    """A flat figure may come as a spreadsheet's 3.0 or +3, and 3+1d10 is 1d10+3."""
    figures = re.sub(r"^(\d+) ?\+ ?(\d*[dD]\d+)$", r"\2+\1", _figures(text))
    if len(re.findall(r"[dD] ?\d", figures)) > 1:
        raise ValueError(
            f"{quoted(text)} is a sum, and a game rolls one kind of dice and then adds a number, "
            "as in 2d6+1"
        )
    return _DICE.validate_python(number(text) if re.fullmatch(r"[+\d.,]+", figures) else figures)


def _choice(text: str, choices: Sequence[str]) -> str:
    for choice in choices:
        if folded(choice) == folded(words(text)):
            return choice
    raise ValueError(f"{quoted(text)} is not {either([it.replace('_', ' ') for it in choices])}")


def written(value: object) -> str:
    """A value as the cell that holds it."""
    match value:
        case None:
            return ""
        case str():
            return guarded(value)
        case list():
            return ", ".join(map(written, value))
        case _:
            return str(value)


def unit_type(text: str) -> str:
    return _choice(text, get_args(UnitType))


def qualities(text: str) -> list[str]:
    return list(dict.fromkeys(_choice(word, QUALITIES) for word in word_list(text)))
