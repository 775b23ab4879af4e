"""Calls that wait at the same time share one trip to the database."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Generic, TypeVar

Q = TypeVar("Q")
A = TypeVar("A")


class Batcher(Generic[Q, A]):
    """`work` returns a result for each item. A call never joins a batch that has begun."""

    def __init__(
        self, work: Callable[[list[Q]], Sequence[A | Exception]], thread: Executor | None = None
    ) -> None:
        self._work, self._thread = work, thread
        self._waiting: list[tuple[Q, asyncio.Future[A]]] = []
        self._runner: asyncio.Task[None] | None = None

    def __call__(self, item: Q) -> asyncio.Future[A]:
        """The work is done even if the caller stops waiting for it."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if not self._runner or self._runner.done():
            self._runner = asyncio.create_task(self._run())
        return answer

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._waiting:
            self._waiting = []
            try:
                results = await loop.run_in_executor(
                    self._thread, self._work, [item for item, _ in batch]
                )
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)
