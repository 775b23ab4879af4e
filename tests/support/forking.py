"""Runs `warcouncil` forked from a process that has done the imports, which take most of a start."""

import multiprocessing
import os
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from select import select

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["app.cli.main", "app.cli.server_process"])


class Forked:
    """As much of `subprocess.Popen` as we use. Stderr is appended to `errors`, if that is given."""

    def __init__(
        self, arguments: list[str], env: dict[str, str], cwd: Path, errors: Path | None = None
    ) -> None:
        printed, output = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_run, args=(arguments, env, cwd, errors, output))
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


def _run(
    arguments: list[str], env: dict[str, str], cwd: Path, errors: Path | None, output: Connection
) -> None:
    from app.cli.main import cli

    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    os.dup2(output.fileno(), sys.stdout.fileno())
    if errors:
        with errors.open("a") as log:
            os.dup2(log.fileno(), sys.stderr.fileno())
    cli(arguments)
