"""Reads the limits that docs/api/limits.md states."""

import re

from tests.support.paths import API_DOCS

PAGE = (API_DOCS / "limits.md").read_text(encoding="utf-8")


def stated(heading):
    """The first figure in each row of a section's table."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (.+?) \| ([\d,]+)", section, re.MULTILINE)
    return {what: int(figure.replace(",", "")) for what, figure in rows}
