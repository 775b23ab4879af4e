"""Limits on the size and the nesting of what users send."""

import json

MEGABYTE = 1_000_000
LARGEST_UPLOAD = 100 * MEGABYTE
DEEPEST = 64
TOO_DEEP = f"It is nested too deeply: JSON may have {DEEPEST} levels at most."

_AS_LISTS = bytes.maketrans(b"{}", b"[]")
_ALL_ELSE = bytes(set(range(256)) - set(b'"[]{}'))


def is_too_deep(document: bytes) -> bool:
    """Checks JSON's nesting before a parser recurses into it.

    Only operations on whole strings are used, since a loop over a large map would stall every game.
    """
    if document.count(b"[") + document.count(b"{") <= DEEPEST:
        return False
    if not (encoding := json.detect_encoding(document)).startswith("utf-8"):
        document = document.decode(encoding, "replace").encode()
    unescaped = document.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_AS_LISTS, _ALL_ELSE).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    for _ in range(DEEPEST):
        if b"[]" not in brackets:
            return False
        brackets = brackets.replace(b"[]", b"")  # Removes the innermost level.
    return b"[]" in brackets
