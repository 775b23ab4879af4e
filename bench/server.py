"""A real server on loopback and a database of its own, with the limit on calls raised."""

import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path
from psutil import Process

from tests.support.forking import Forked, Launch


class Server(NamedTuple):
    url: str
    host_key: str
    process: Process

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


@contextmanager
def data_folder() -> Iterator[Path]:
    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    on_disk = user_cache_path("warcouncil", appauthor=False, ensure_exists=True)
    with TemporaryDirectory(prefix="bench-", dir=on_disk) as folder:
        yield Path(folder)


@contextmanager
def serving(*flags: str) -> Iterator[Server]:
    host_key = secrets.token_hex()
    with data_folder() as folder:
        command = [sys.executable, "-m", "app", *_arguments(folder), *flags]
        with running(command, _environment(host_key), host_key) as server:
            yield server


@contextmanager
def running(command: list[str], environment: dict[str, str], host_key: str) -> Iterator[Server]:
    """A program that prints its address when it is ready."""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(_address(process.stdout or ()), host_key, Process(process.pid))
        finally:
            process.terminate()


@contextmanager
def forked(folder: Path) -> Iterator[Server]:
    """A server that starts quickly, by forking, and is killed at the end."""
    host_key = secrets.token_hex()
    process = Forked(Launch(_arguments(folder), _environment(host_key), folder))
    try:
        yield Server(_address(process.stdout), host_key, Process(process.pid))
    finally:
        process.kill()
        process.communicate(timeout=20)


def _arguments(folder: Path) -> list[str]:
    return [
        "serve",
        "--port",
        "0",
        "--data-dir",
        str(folder),
        "--webhook-hosts",
        "none",
        "--log-level",
        "warning",
    ]


def _environment(host_key: str) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if not name.startswith("WARCOUNCIL_")}
    # The limit is raised and not removed, so that the figures include what counting costs.
    return env | {"WARCOUNCIL_HOST_KEY": host_key, "WARCOUNCIL_CALLS_PER_SECOND": "1000000"}


def _address(printed: Iterable[str]) -> str:
    for line in printed:
        if link := re.search(r"http://127\.0\.0\.1:\d+", line):
            return link[0]
    raise SystemExit("The server did not start.")
