"""The refusals that the server adds to the engine's."""

from engine.core.refusal import Refusal


class Unauthenticated(Refusal):
    """The request has no valid token or host key."""


class Unavailable(Refusal):
    """The server could not do or store what was asked. The same request may be sent again."""


class Contested(Unavailable):
    """Another server wrote to the game first. This server has caught up, and may decide again."""

    def __init__(self) -> None:
        super().__init__("contested", "The game is too busy for that. Try again in a moment.")


class RateLimited(Refusal):
    """The seat is over its rate limit. The same request may be sent again after `seconds`."""

    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__("too_many_requests", detail)
        self.seconds = seconds


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "This link is not valid for this game. Ask the GM for one.")


def not_stored() -> Unavailable:
    return Unavailable("not_stored", "The server could not store that. Try again in a moment.")
