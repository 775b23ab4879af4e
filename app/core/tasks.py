"""Work in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

logger = logging.getLogger(__name__)


class NamedTasks:
    """Background tasks, at most one for each name. A failure is logged and stops no other task."""

    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._closed = False

    def __contains__(self, name: str) -> bool:
        return name in self._tasks

    def start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Does nothing if a task of that name is running."""
        if name not in self._tasks and not self._closed:
            self._tasks[name] = asyncio.create_task(self._run(name, work))

    async def close(self) -> None:
        self._closed, tasks = True, list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except Exception:
            logger.exception("Background work failed: %s", name)
        finally:
            del self._tasks[name]
