"""Dice expressions, and rolls that can be proved afterwards."""

import hashlib
import hmac
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from engine.core.record import Record
from engine.core.values import Edge

MOST_DICE = 20
MOST_PIPS = 200
EVERY_SCOPE = ""

_EXPRESSION = re.compile(r"(?:([0-9]{0,6})d([0-9]{1,6})([+-][0-9]{1,3})?|([0-9]{1,3}))")


class Pool(NamedTuple):
    """`dice` dice of `sides` sides, plus `plus`. A plain number has no dice."""

    dice: int
    sides: int
    plus: int

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        return f"{self.dice}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def average(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.plus

    def total(self, pips: int) -> int:
        return max(0, pips + self.plus)


@lru_cache(maxsize=1024)
def parse(expression: str) -> Pool:
    found = _EXPRESSION.fullmatch(expression)
    if not found:
        raise ValueError("write dice like 2d6+1, or give a whole number up to 999")
    dice, sides, plus, number = found.groups()
    if number:
        return Pool(0, 0, int(number))
    pool = Pool(int(dice or 1), int(sides), int(plus or 0))
    if not 1 <= pool.dice <= MOST_DICE or not 1 <= pool.dice * pool.sides <= MOST_PIPS:
        raise ValueError(f"roll 1 to {MOST_DICE} dice, that add up to {MOST_PIPS} at most")
    return pool


def _normalized(typed: object) -> str:
    spaced = str(typed).lower().replace("\N{MINUS SIGN}", "-")
    return str(parse("".join(part.strip() for part in re.split(r"([d+-])", spaced, maxsplit=3))))


Expression = Annotated[str, BeforeValidator(_normalized, json_schema_input_type=str | int)]


@lru_cache(maxsize=256)
def chances(expression: str) -> dict[int, float]:
    """The chance of each total."""
    pool = parse(expression)
    ways = Counter({0: 1})
    for _ in range(pool.dice):
        rolled = Counter[int]()
        for pips, count in ways.items():
            for face in range(1, pool.sides + 1):
                rolled[pips + face] += count
        ways = rolled
    totals = Counter[int]()
    for pips, count in ways.items():
        totals[pool.total(pips)] += count
    return {total: count / totals.total() for total, count in totals.items()}


class Roll(Record):
    """Dice as they fell. Anyone with the key can derive the same faces from the label."""

    label: str
    dice: str
    faces: tuple[int, ...]
    dice_hash: str | None = None
    """The hash of the roll's key. Given only if the key changed before the roll was shown."""


class Secret(NamedTuple):
    """A secret that replaces the earlier ones, for one scope or for `EVERY_SCOPE`."""

    scope: str
    value: bytes


class Dice:
    """Derives each roll from a key and a label, so that no roll depends on another.

    Each scope (a battle or a cycle) has its own key, derived from the game's secret.
    """

    def __init__(self, secret: bytes, later: tuple[Secret, ...] = ()) -> None:
        self._first, self._later = secret, later
        self._secret = secret
        self._own_secrets: dict[str, bytes] = {}
        for scope, value in later:
            if scope == EVERY_SCOPE:
                self._secret, self._own_secrets = value, {}
            else:
                self._own_secrets[scope] = value

    def changed(self, secrets: tuple[Secret, ...]) -> "Dice":
        return Dice(self._first, self._later + secrets)

    def key(self, scope: str) -> bytes:
        return hmac.digest(self._own_secrets.get(scope, self._secret), scope.encode(), "sha256")

    def key_with(self, scope: str, hash: str) -> bytes:
        """The key that was published under this hash, whichever secret it came from."""
        secrets = (self._first, *(secret.value for secret in self._later))
        keys = (hmac.digest(secret, scope.encode(), "sha256") for secret in secrets)
        return next((key for key in keys if hash_of(key) == hash), self.key(scope))

    def key_hash(self, scope: str) -> str:
        return hash_of(self.key(scope))

    def faces(self, scope: str, label: str, pool: Pool) -> tuple[int, ...]:
        return faces_of(self.key(scope), label, pool)


def hash_of(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def faces_of(key: bytes, label: str, pool: Pool) -> tuple[int, ...]:
    digests = (hmac.digest(key, f"{label}/{n}".encode(), "sha256") for n in range(pool.dice))
    return tuple(int.from_bytes(digest) % pool.sides + 1 for digest in digests)


def natural_roll(roll: Callable[[], int], edge: Edge | None) -> int:
    """Roll once, or twice and keep the higher with advantage and the lower with disadvantage."""
    if not edge:
        return roll()
    return max(roll(), roll()) if edge == "advantage" else min(roll(), roll())
