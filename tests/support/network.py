"""A bad connection between a browser and a server: a relay that delays bytes, and can be cut."""

import asyncio
from contextlib import suppress
from threading import Thread


class BadNetwork:
    def __init__(self, server, latency=0.0):
        """`latency` is the seconds that a round trip takes."""
        self.server, self.latency = server, latency
        self._is_up, self._transports = True, set()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *_):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def link(self, game, seat):
        return game.seats[seat]["link"].replace(f":{self.server.port}/", f":{self.port}/")

    def cut(self):
        """Whatever is under way is lost, a request or its answer."""
        self._run(self._cut())

    def mend(self):
        self._is_up = True

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _cut(self):
        self._is_up = False
        while self._transports:
            self._transports.pop().abort()

    async def _stop(self):
        self._listener.close()
        await self._cut()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _relay(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server.port)
            self._transports |= {to_browser.transport, to_server.transport}
            if not self._is_up:
                await self._cut()
            await asyncio.gather(
                self._pass_on(from_browser, to_server), self._pass_on(from_server, to_browser)
            )
        to_browser.close()

    async def _pass_on(self, source, sink):
        def deliver(data):
            if not sink.is_closing():
                sink.write(data) if data else sink.close()

        due, data = 0, True
        while data:
            data = await source.read(1 << 20)
            due = max(due + 1e-6, self._loop.time() + self.latency / 2)  # Nothing overtakes.
            self._loop.call_at(due, deliver, data)
        await asyncio.sleep(due - self._loop.time())
