"""Pages on other origins may call the API.

Any origin may, because a browser adds nothing of its own to a call: there are no cookies, and
a page has only the token that it was given.
"""

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

_OPEN = ("/api/", "/openapi.json", "/healthz")
_SECONDS_TO_REMEMBER = 7200  # The most that Chromium allows.


class OtherOrigins:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._shared = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=["Authorization", "Content-Type", "Idempotency-Key"],
            allow_private_network=True,
            max_age=_SECONDS_TO_REMEMBER,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        shared = scope["type"] == "http" and scope["path"].startswith(_OPEN) and _is_foreign(scope)
        await (self._shared if shared else self._app)(scope, receive, send)


def _is_foreign(scope: Scope) -> bool:
    """The server's own pages send `Origin` with each command too, and need no answer to it."""
    headers: dict[bytes, bytes] = dict(scope["headers"])
    origin = headers.get(b"origin")
    return origin not in (None, b"%s://%s" % (scope["scheme"].encode(), headers.get(b"host", b"")))
