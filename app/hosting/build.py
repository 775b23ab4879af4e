"""Which build of the server and its pages this is."""

import hashlib
from functools import cache
from importlib.metadata import version

from app.core.paths import STATIC


@cache
def build_id() -> str:
    """From contents and not from dates, so that installing the same build reloads no page."""
    digest = hashlib.sha256(version("warcouncil").encode())
    for file in sorted(it for it in STATIC.glob("*") if it.suffix in (".html", ".js", ".css")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
