"""Helpers for the sentences of the game's log.

Write those sentences in the past tense, whose verbs fit "Pikes" and "The Iron Guard" alike.
"""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def some(names: Iterable[str], at_most: int = 6) -> str:
    """List the first few names, and count the rest: "A, B and 3 more"."""
    every = list(names)
    more = len(every) - at_most
    return listed([*every[:at_most], f"{more} more"] if more > 0 else every)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def titled(name: str) -> str:
    return name.replace("_", " ").capitalize()
