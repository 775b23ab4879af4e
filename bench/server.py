"""A real server with default settings, on loopback and a database of its own."""

import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path


class Server(NamedTuple):
    url: str
    host_key: str


@contextmanager
def serving() -> Iterator[Server]:
    host_key = secrets.token_hex()
    env = {name: it for name, it in os.environ.items() if not name.startswith("WARCOUNCIL_")}
    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    on_disk = user_cache_path("warcouncil", appauthor=False, ensure_exists=True)
    with (
        TemporaryDirectory(prefix="bench-", dir=on_disk) as folder,
        subprocess.Popen(
            [sys.executable, "-m", "app", "serve", "--port", "0", "--data-dir", folder],
            env=env | {"WARCOUNCIL_HOST_KEY": host_key},
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):
        try:
            for line in process.stdout or ():
                if link := re.search(r"(http\S+)/#host=", line):
                    yield Server(link[1], host_key)
                    return
            raise SystemExit("The server did not start.")
        finally:
            process.terminate()
