"""Where the repository keeps the files that tests read."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
API_DOCS = ROOT / "docs" / "api"
BUNDLED_SCENARIOS = ROOT / "app" / "scenarios" / "bundled"
FROZEN = ROOT / "tests" / "frozen"
