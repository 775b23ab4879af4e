"""Bundles the client into `app/static` whenever the package is built or installed."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientBuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # From PATH, where the build's own environment puts it.
        subprocess.run(["deno", "task", "build"], cwd=Path(self.root, "web"), check=True)
