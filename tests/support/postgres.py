"""A PostgreSQL server of our own, for the tests and the benchmarks, on a free loopback port."""

import os
import secrets
import shutil
import socket
import subprocess
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import psycopg

OWNER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
"""PostgreSQL refuses to run as root."""


def programs() -> Path | None:
    """The folder of PostgreSQL's programs, if any. Debian keeps them off PATH."""
    found = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
    return Path(found).resolve().parent if found else None


class Postgres:
    def __enter__(self) -> Self:
        self._temporary = TemporaryDirectory(prefix="warcouncil-postgres-")
        self._folder, self._names = Path(self._temporary.name), count()
        self.password = secrets.token_hex()
        (self._folder / "password").write_text(self.password)
        if OWNER:
            shutil.chown(self._folder, OWNER)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        auth = ("--username=council", "--pwfile=password", "--auth=password")
        self._run("initdb", "data", *auth, "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.crash()
        finally:
            self._temporary.cleanup()

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k ''"
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", f"--options={options}")

    def crash(self) -> None:
        """Stops the server with no checkpoint, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate")

    def new_database(self, options: str = "") -> str:
        name = f"war_{next(self._names)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def _url(self, name: str) -> str:
        return f"postgresql://council:{self.password}@127.0.0.1:{self.port}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        if not (folder := programs()):
            raise SystemExit("This needs PostgreSQL's initdb and pg_ctl.")
        command = [str(folder / program), *arguments]
        done = subprocess.run(command, cwd=self._folder, user=OWNER, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
