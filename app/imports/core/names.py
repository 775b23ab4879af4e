"""Cleans and compares names, and makes ids from names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from anyascii import anyascii

from engine.core.values import Id

_LONGEST_NAME = 80
_LONGEST_STEM = 56  # Leaves room in an id for a number.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_INVISIBLE = dict.fromkeys(map(ord, "\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{BYTE ORDER MARK}"))
# The dashes and quotation marks that autocorrect puts in.
_PLAIN_PUNCTUATION = str.maketrans("\u2212\u2013\u2014\u2018\u2019\u201c\u201d", "---''\"\"")


def clean_name(name: str) -> str:
    """Put a name on one line and cut it to the allowed length. The result may be empty."""
    return " ".join(_UNPRINTABLE.sub(" ", name).split())[:_LONGEST_NAME].rstrip()


def visible_text(text: str) -> str:
    """Drop invisible characters and normalize accents, so texts that look equal are equal."""
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE)).strip()


def plain_text(text: str) -> str:
    """The visible text, with typographic dashes, quotes and ligatures made plain."""
    return unicodedata.normalize("NFKC", visible_text(text)).translate(_PLAIN_PUNCTUATION)


def match_key(text: str) -> str:
    """A key that is equal for names that differ only in case, spaces, `_`, `.` and `-`."""
    return re.sub(r"[\s_.-]", "", plain_text(text).casefold())


class IdMaker:
    """Makes unique ids from names in any script: "Légion d'Or" is legion-dor, then legion-dor-2."""

    def __init__(self, kind: str, taken: Iterable[Id] = ()) -> None:
        self._kind = kind
        self._taken = set(taken)
        self._uses = Counter[str]()

    def new(self, name: str) -> Id:
        words = re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))
        if not words or "-".join(words).isdigit():  # JavaScript reorders numeric keys.
            words.insert(0, self._kind)
        id = stem = "-".join(words)[:_LONGEST_STEM].rstrip("-")
        while id in self._taken:
            self._uses[stem] += 1
            id = f"{stem}-{self._uses[stem] + 1}"
        self._taken.add(id)
        return id
