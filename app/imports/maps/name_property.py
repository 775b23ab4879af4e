"""Guesses which GeoJSON property holds the provinces' names."""

import re
from collections import defaultdict
from statistics import fmean

from app.imports.core.names import clean_name
from app.imports.core.schemas import unreadable
from engine.core.record import Json
from engine.core.wording import some

_NAME = re.compile(r"name|nom|nombre|nome|naam|navn|namn|nazwa|title|label")
_LIKE_A_NAME = re.compile(r"name|^nom|^nam|prov|state|region|county|country|district|admin")
_WORD = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"[\d_/#]|^[A-Z.-]{1,5}$")


def name_from(value: object) -> str:
    """A property's value as a name, or "" if the value is no text or number."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return clean_name(str(value)) if type(value) in (str, int, float) else ""


def name_properties(features: list[Json], chosen: str | None) -> list[str]:
    """The properties that could hold names: `chosen` first, then from the likeliest down."""
    columns = defaultdict[str, list[str]](list)
    for properties in features:
        for key, value in properties.items():
            if (name := name_from(value)) and clean_name(key):
                columns[key].append(name)
    ranked = sorted(columns, key=lambda key: -_likelihood(key, columns[key], len(features)))
    if chosen and chosen not in columns:
        choices = f"Choose from {some(ranked)}." if ranked else "The file has none."
        raise unreadable(f"No polygon has a name in the property {chosen!r}. {choices}")
    return sorted(ranked, key=lambda key: key != chosen)


def _likelihood(key: str, values: list[str], features: int) -> float:
    key = key.strip().lower()
    heading = 4 if _NAME.fullmatch(key) else 3 if "name" in key else 1
    heading += bool(_LIKE_A_NAME.search(key))
    wordy = fmean(bool(_WORD.search(value)) and not _CODE.search(value) for value in values)
    distinct = len(set(values)) / features
    return heading * (0.4 + wordy) * distinct
