"""Other processes, for work that would stall the running games if a thread did it."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from app.core.refusals import Unavailable

T = TypeVar("T")


class Workers:
    """A pool of processes, which starts on first use."""

    def __init__(self, count: int = 2, low_priority: bool = False) -> None:
        """With `low_priority`, the workers get only the CPU time that the server leaves over."""
        self._count, self._low_priority = count, low_priority
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _set_up_worker, (self._low_priority,)
        )
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenProcessPool as error:
            self._pool = None if self._pool is pool else self._pool
            raise Unavailable("worker_died", "The server ran out of room for that.") from error

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _set_up_worker(low_priority: bool) -> None:
    def die_with_the_server() -> None:
        parent = multiprocessing.parent_process()
        assert parent, "a worker has a parent"
        parent.join()
        os._exit(1)

    if low_priority and hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    threading.Thread(target=die_with_the_server, daemon=True).start()
