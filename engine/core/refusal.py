"""The ways in which a command is turned down, in the order in which they are tested."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FieldError:
    field: str
    """A path into what was sent, such as `units.pikes.hp`."""
    message: str


class Refusal(Exception):
    def __init__(
        self, code: str, detail: str, rule: str | None = None, errors: tuple[FieldError, ...] = ()
    ) -> None:
        super().__init__(code, detail, rule, errors)  # So that it can be sent between processes.
        self.code = code
        self.detail = detail
        self.rule = rule
        self.errors = errors

    def __str__(self) -> str:
        """For the command line, whose user has a file to look in."""
        paths = ", ".join(error.field for error in self.errors if error.field)
        return f"{self.detail} See {paths}." if paths else self.detail


class Malformed(Refusal):
    """It makes no sense, whatever the state of the game."""


class Unknown(Refusal):
    """It names something that does not exist, or that the actor must not know of."""


class NotYours(Refusal):
    """It is someone else's to give."""


class Illegal(Refusal):
    """It is against the rules, or out of date."""
