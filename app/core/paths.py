"""Where the files that ship with the package are."""

from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"
"""The built browser client and its fonts."""
