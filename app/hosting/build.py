"""Which build of the server and its pages this is."""

import hashlib
from functools import cache
from importlib.metadata import version

from app.core.paths import STATIC


@cache
def build_id() -> str:
    """A hash of contents and not of dates, so that reinstalling the same build reloads no page."""
    digest = hashlib.sha256(version("warcouncil").encode())
    for file in sorted(
        path for path in STATIC.glob("*") if path.suffix in (".html", ".js", ".css")
    ):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
