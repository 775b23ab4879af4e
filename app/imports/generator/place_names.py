"""Makes up pronounceable place names that hint at the terrain."""

from random import Random

_HEADS = """
    Al Ash Bar Bel Bran Cal Cor Dar Dun El Er Fal Fen Gal Glen Hal Har Hol Il Is Kel Kin Lan Lor
    Mar Mel Mor Nar Nor Or Os Pel Pen Quen Ral Ros Sar Sel Tal Tam Thal Tor Ul Val Ver Wen Wil Yar
"""
_LINKS = ("", "", "", "a", "e", "i", "o", "en", "er", "in")
_TAILS = {
    "open": "field lea mead dale land acre march wick by stead",
    "forest": "wood holt shaw grove weald hurst glade",
    "hills": "fell down ridge tor crest law scar",
    "marsh": "mire fen moss marsh mere wash",
    "urban": "ton bury gate chester market stow minster",
    "peaks": "horn spire peak crag fang",
}


class PlaceNames:
    """Never repeats a name. Every kind of terrain has more than 1,500 to draw from."""

    def __init__(self, rng: Random) -> None:
        self._chance = rng
        self._used: set[str] = set()

    def new(self, ground: str) -> str:
        while True:
            head, link, tail = map(
                self._chance.choice, (_HEADS.split(), _LINKS, _TAILS[ground].split())
            )
            stem = head + link
            stutters = stem[-1] == tail[0] or head.lower() == tail
            hiatus = stem[-1] in "aeiou" and tail[0] in "aeiou"
            if not stutters and not hiatus and stem + tail not in self._used:
                self._used.add(stem + tail)
                return stem + tail
