"""The ways in which a command is turned down, in the order in which they are tested."""

from collections.abc import Iterable, Mapping
from typing import Any

ERRORS_SHOWN = 5
_PLAINLY = {
    "unexpected_keyword_argument": "there is no such field",
    "union_tag_not_found": "give a `type`",
    "dataclass_type": "give an object",
}


class Refusal(Exception):
    def __init__(self, code: str, detail: str, rule: str | None = None) -> None:
        super().__init__(code, detail, rule)  # So that it can be sent between processes.
        self.code = code
        self.detail = detail
        self.rule = rule

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """It makes no sense, whatever the state of the game."""


class Unknown(Refusal):
    """It names something that does not exist, or that the actor must not know of."""


class NotYours(Refusal):
    """It is someone else's to give."""


class Illegal(Refusal):
    """It is against the rules, or out of date."""


def cause(error: Mapping[str, Any], where: Iterable[object]) -> str:
    """One of pydantic's complaints, in plain words."""
    message = _PLAINLY.get(error["type"], error["msg"].removeprefix("Value error, "))
    path = ".".join(str(step)[:64] for step in where)
    return f"{path}: {message if len(message) < 600 else message[:60] + '...'}"
