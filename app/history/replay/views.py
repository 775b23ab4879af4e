"""An audience's view at a past seq: the stored patches, merged onto the nearest kept view."""

import zlib
from collections import OrderedDict
from threading import Lock

from pydantic_core import from_json, to_json

from app.history.replay.queries import Tape
from engine.core.actor import Audience
from engine.core.patch import merged
from engine.core.record import Json

KEEP_EVERY = 200
_MOST_KEPT_BYTES = 32_000_000

_Key = tuple[str, Audience, int]


class _Kept:
    """Compressed views, of which the least recently used go. A log only grows, so none is stale."""

    def __init__(self) -> None:
        self._views: OrderedDict[_Key, bytes] = OrderedDict()
        self._bytes = 0
        self._lock = Lock()

    def nearest(self, tape: Tape, seq: int) -> tuple[int, Json]:
        for at in range(seq - seq % KEEP_EVERY, 0, -KEEP_EVERY):
            key = (tape.game, tape.audience, at)
            with self._lock:
                if packed := self._views.get(key):
                    self._views.move_to_end(key)
            if packed:
                return at, from_json(zlib.decompress(packed))
        return 0, {}

    def keep(self, tape: Tape, seq: int, view: Json) -> None:
        key, packed = (tape.game, tape.audience, seq), zlib.compress(to_json(view), 1)
        with self._lock:
            self._bytes += len(packed) - len(self._views.get(key, b""))
            self._views[key] = packed
            while self._bytes > _MOST_KEPT_BYTES:
                self._bytes -= len(self._views.popitem(last=False)[1])


_kept = _Kept()


def view_at(tape: Tape, seq: int) -> Json:
    start, view = _kept.nearest(tape, seq)
    for update in tape.read(start, seq):
        view = merged(view, update.patch)
        if update.seq % KEEP_EVERY == 0:
            _kept.keep(tape, update.seq, view)
    return view
