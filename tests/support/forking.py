"""A server's process, forked from one that has done the imports, which take most of a start."""

import multiprocessing
import os
import sys
from select import select

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["app.cli.main", "app.cli.server_process"])


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, env, cwd, errors):
        printed, output = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(target=_run, args=(arguments, env, cwd, errors, output))
        with printed, output:
            self._process.start()
            self.stdout = os.fdopen(os.dup(printed.fileno()))
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def communicate(self, timeout):
        """The output ends only when the server's workers have ended too."""
        self._process.join(timeout)
        assert self.returncode is not None, "The server did not stop."
        while not self.stdout.closed:
            assert select([self.stdout], [], [], timeout)[0], "A worker outlived its server."
            if not os.read(self.stdout.fileno(), 4096):
                self.stdout.close()


def _run(arguments, env, cwd, errors, output):
    from app.cli.main import cli

    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    os.dup2(output.fileno(), sys.stdout.fileno())
    with errors.open("a") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    cli(arguments)
