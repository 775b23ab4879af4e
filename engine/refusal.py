"""The ways in which a command is turned down, in the order in which they are tested."""


class Refusal(Exception):
    def __init__(self, code: str, detail: str, rule: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.rule = rule


class Malformed(Refusal):
    """It makes no sense, whatever the state of the game."""


class Unknown(Refusal):
    """It names something that does not exist, or that the actor must not know of."""


class NotYours(Refusal):
    """It is someone else's to give."""


class Illegal(Refusal):
    """It is against the rules, or out of date."""
