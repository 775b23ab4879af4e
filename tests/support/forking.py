"""Runs `warcouncil` forked from a process that has already done the work in `preload`.

A server then starts in a tenth of the time, and so does each of its workers. A test of how real
processes start or stop gives `Server` a `command` instead.
"""

import multiprocessing
import os
import sys
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from multiprocessing.context import ForkServerContext, ForkServerProcess
from pathlib import Path
from select import select
from typing import Any, NamedTuple

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.support.preload"])


class Launch(NamedTuple):
    arguments: list[str]
    env: dict[str, str]
    cwd: Path
    errors: Path | None = None
    """A file to append stderr to."""
    prelude: str = ""
    """Python source to run first, to plant a bug for example."""


class Forked:
    """As much of `subprocess.Popen` as we use."""

    def __init__(self, launch: Launch) -> None:
        printed, output = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_run, args=(launch, output, _fork_server_address()))
        with printed, output:
            self._process.start()
            self.stdout = os.fdopen(os.dup(printed.fileno()))
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    def poll(self) -> int | None:
        return self.returncode

    def communicate(self, timeout: float) -> None:
        """Waits for the output to end, which needs the server's workers to have ended too."""
        self._process.join(timeout)
        assert self.returncode is not None, "The server did not stop."
        while not self.stdout.closed:
            assert select([self.stdout], [], [], timeout)[0], "A worker outlived its server."
            if not os.read(self.stdout.fileno(), 4096):
                self.stdout.close()


def _run(launch: Launch, output: Connection, address: dict[str, Any]) -> None:
    from app.cli.main import cli

    os.environ.clear()
    os.environ.update(launch.env)
    os.chdir(launch.cwd)
    os.dup2(output.fileno(), sys.stdout.fileno())
    if launch.errors:
        with launch.errors.open("a") as log:
            os.dup2(log.fileno(), sys.stderr.fileno())
    _fork_workers_from(address)
    exec(launch.prelude, {})
    cli(launch.arguments)


def _fork_server_address() -> dict[str, Any]:
    """Multiprocessing has no public way to share a fork server with a child process."""
    forkserver.ensure_running()
    state = vars(forkserver._forkserver)
    return {name: state[name] for name in state if name.endswith(("_address", "_authkey"))}


def _fork_workers_from(address: dict[str, Any]) -> None:
    """Replaces spawning, in which each worker spends over a second on imports."""
    vars(forkserver._forkserver).update(address, ensure_running=lambda: None)
    context = ForkServerContext()
    vars(context).update(Process=_Worker)
    vars(multiprocessing).update(get_context=lambda _method: context)


class _Worker(ForkServerProcess):
    """Writes to its server's stdout and stderr, as a spawned worker does."""

    def start(self) -> None:
        self._stdout, self._stderr = Connection(os.dup(1)), Connection(os.dup(2))
        with self._stdout, self._stderr:
            super().start()

    def run(self) -> None:
        os.dup2(self._stdout.fileno(), 1)
        os.dup2(self._stderr.fileno(), 2)
        super().run()
