"""Names that a scenario accepts, when two names are the same, and ids that can be read."""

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
_AS_TYPED = str.maketrans("\u2212\u2013\u2014\u2018\u2019\u201c\u201d", "---''\"\"")


def tidied(name: str) -> str:
    """On one line and short enough. It may come out empty."""
    return " ".join(_UNPRINTABLE.sub(" ", name).split())[:_LONGEST_NAME].rstrip()


def as_seen(text: str) -> str:
    """The same for two texts that look the same."""
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE)).strip()


def as_typed(text: str) -> str:
    return unicodedata.normalize("NFKC", as_seen(text)).translate(_AS_TYPED)


def folded(text: str) -> str:
    """The same for two spellings that differ only in case, spacing and full stops."""
    return re.sub(r"[\s_.-]", "", as_typed(text).casefold())


class Ids:
    """Makes readable ids in any script: "Légion d'Or" gives legion-dor, and then legion-dor-2."""

    def __init__(self, kind: str, taken: Iterable[Id] = ()) -> None:
        self._kind = kind
        self._taken = set(taken)
        self._uses = Counter[str]()

    def new(self, name: str) -> Id:
        words = re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))
        if not words or "-".join(words).isdigit():  # A browser moves a numeric key to the front.
            words.insert(0, self._kind)
        id = stem = "-".join(words)[:_LONGEST_STEM].rstrip("-")
        while id in self._taken:
            self._uses[stem] += 1
            id = f"{stem}-{self._uses[stem] + 1}"
        self._taken.add(id)
        return id
