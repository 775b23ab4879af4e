"""Names that a scenario accepts, and ids that can be read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from engine.values import Id

_LONGEST_NAME, _LONGEST_STEM = 80, 56
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_NO_ACCENT_TO_DROP = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "ð": "d", "þ": "th"})


def tidied(name: str) -> str:
    """On one line and short enough. It may come out empty."""
    return " ".join(_UNPRINTABLE.sub(" ", name).split())[:_LONGEST_NAME].rstrip()


def ids_for(names: Iterable[str], kind: str) -> list[Id]:
    """One for each name, all different."""
    ids: dict[Id, None] = {}
    uses = Counter[str]()
    for name in names:
        id = stem = _stem(name, kind)
        while id in ids:
            uses[stem] += 1
            id = f"{stem}-{uses[stem] + 1}"
        ids[id] = None
    return list(ids)


def _stem(name: str, kind: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_NO_ACCENT_TO_DROP))
    words = re.findall(r"[a-z0-9]+", re.sub(r"[\u0300-\u036f']", "", letters))
    if not words or words[0].isdigit():  # A browser would move a numeric key to the front.
        words.insert(0, kind)
    return "-".join(words)[:_LONGEST_STEM].rstrip("-")
