"""Help with the log's sentences.

They are in the past tense, which fits "Pikes" and "The Iron Guard" alike.
"""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def titled(name: str) -> str:
    return name.replace("_", " ").capitalize()
