"""Figures, their targets and the machine on which they were taken."""

import os
import platform
import re
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from rich.console import Console
from rich.table import Table


class Figure(NamedTuple):
    name: str
    runs: Sequence[float]
    at_least: float | None = None
    under: float | None = None

    @property
    def value(self) -> float:
        return median(self.runs)

    @property
    def met(self) -> bool:
        enough = self.at_least is None or self.value >= self.at_least
        return enough and (self.under is None or self.value < self.under)

    @property
    def verdict(self) -> str:
        bounds = {"at least": self.at_least, "under": self.under}
        target = ", ".join(f"{how} {it:g}" for how, it in bounds.items() if it is not None)
        return target and f"{target}: {'met' if self.met else 'MISSED'}"


def percentile(samples: Sequence[float], rank: int) -> float:
    return quantiles(samples, n=100, method="inclusive")[rank - 1]


def _rounded(value: float) -> str:
    return f"{value:.1f}" if value < 20 else f"{value:.0f}"


def show(figures: list[Figure]) -> None:
    table = Table("", "median", "runs", "target", box=None)
    for figure in figures:
        runs = " ".join(map(_rounded, figure.runs))
        table.add_row(figure.name, _rounded(figure.value), runs, figure.verdict)
    Console(width=100).print(table)


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    load = f", load {os.getloadavg()[0]:.2f} at the start" if hasattr(os, "getloadavg") else ""
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores{load}\n"
        f"{platform.system()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
