"""Escaping players' text, so that Markdown shows it as it was typed."""

import re

_FORMATTING = re.compile(r"[\\`*_~|\[\]<>#]")
_ENTITIES_MATHS_AND_LINKS = re.compile(r"[&$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_BEFORE_A_BLOCK_MARKER = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")


def escape_formatting(text: str) -> str:
    """Put a backslash before each sign that formats text in any dialect, Discord's included."""
    return _FORMATTING.sub(r"\\\g<0>", text)


def escape_paragraph(text: str) -> str:
    """One line for a Markdown file, in which a renderer finds no formatting, link or list."""
    line = escape_formatting(" ".join(text.split()))
    return _BEFORE_A_BLOCK_MARKER.sub(r"\1\\", _ENTITIES_MATHS_AND_LINKS.sub(r"\\\g<0>", line))
