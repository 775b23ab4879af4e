"""What Discord and Slack each take: their limits, their markup and their requests."""

import html
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal, NamedTuple

import httpx

from app.webhooks.notice import Notice
from engine.campaign.phases.reports import HEADING
from engine.core.record import Json

ServiceName = Literal["discord", "slack"]

MOST_MESSAGES = 20
MENTIONS_TO_A_MESSAGE = 30
GAP = "\N{ZERO WIDTH SPACE}"
# Where a mention, a link or a bare domain would be recognised.
_LIVE = re.compile(r"@|:(?=//)|(?<=\w)\.(?=[^\W\d_]{2})")
_WORD = re.compile(r"\S{1,100} ?")
_ROOM_FOR_A_HEADING = 200


class Message(NamedTuple):
    words: str
    """What players may have written, made inert."""
    footer: str = ""
    """The server's own markup."""
    mentions: tuple[str, ...] = ()

    @property
    def whole(self) -> str:
        return f"{self.words}\n{self.footer}".strip()


def _size(text: str) -> int:
    """In UTF-16 units, the strictest way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def _filled(pieces: Iterable[str], room: int) -> list[str]:
    full, used = [""], 0
    for piece in pieces:
        if used + _size(piece) > room:
            full.append("")
            used = 0
        full[-1] += piece
        used += _size(piece)
    return [it.strip() for it in full]


class Service(ABC):
    name: ServiceName
    longest: int
    rates: tuple[tuple[int, float], ...]
    """So many requests in so many seconds, at most."""
    largest_picture: int
    chat_id: str
    """The pattern of its users' ids."""

    @abstractmethod
    def escaped(self, word: str) -> str: ...

    @abstractmethod
    def line(self, escaped: str, heading: bool) -> str: ...

    @abstractmethod
    def moment(self, at: int) -> str:
        """Shown in each reader's own time zone."""

    @abstractmethod
    def request(self, url: httpx.URL, message: Message, picture: bytes | None) -> httpx.Request: ...

    def messages(self, notice: Notice, link: str | None) -> list[Message]:
        ids = tuple(it for it in dict.fromkeys(notice.mentions) if re.fullmatch(self.chat_id, it))
        step = MENTIONS_TO_A_MESSAGE
        first, *others = [ids[n : n + step] for n in range(0, len(ids) or 1, step)]
        deadline = f"Deadline: {self.moment(int(notice.deadline))}" if notice.deadline else None
        footer = "\n".join(filter(None, (deadline, _mentioning(first), link and f"<{link}>")))
        parts = self._split(f"{HEADING}{notice.title}\n{notice.text}", self.longest - _size(footer))
        if len(parts) > MOST_MESSAGES:
            parts[MOST_MESSAGES - 1 :] = ["The rest is too long for chat. Read it in the game."]
        return [
            *map(Message, parts[:-1]),
            Message(parts[-1], footer, first),
            *(Message("Also:", _mentioning(batch), batch) for batch in others),
        ]

    def _split(self, text: str, room: int) -> list[str]:
        """Between lines, or else between words, and never inside an escape."""
        lines = []
        for line in _LIVE.sub(rf"\g<0>{GAP}", text).splitlines():
            words = map(self.escaped, _WORD.findall(" ".join(line.removeprefix(HEADING).split())))
            for piece in _filled(words, room - _ROOM_FOR_A_HEADING):
                lines.append(self.line(piece, line.startswith(HEADING)) + "\n")
        return [part for part in _filled(lines, room - 1) if part]


def _mentioning(ids: Iterable[str]) -> str:
    return " ".join(f"<@{id}>" for id in ids)


class Discord(Service):
    name = "discord"
    longest = 2000
    rates = ((5, 2), (30, 60))
    largest_picture = 8_000_000
    chat_id = "[0-9]{1,19}"
    _SUPPRESS_EMBEDS = 1 << 2

    def escaped(self, word: str) -> str:
        return re.sub(r"[\\`*_~|\[\]<>#]", r"\\\g<0>", word)

    def line(self, escaped: str, heading: bool) -> str:
        if heading and escaped:
            return f"**{escaped}**"
        return GAP + escaped if re.match(r"[-+]|\d+[.)]", escaped) else escaped  # Not a list.

    def moment(self, at: int) -> str:
        return f"<t:{at}:F>, <t:{at}:R>"

    def request(self, url: httpx.URL, message: Message, picture: bytes | None) -> httpx.Request:
        url = url.copy_set_param("wait", "true")  # Or else a message that is lost gets no error.
        body = {
            "content": message.whole,
            "allowed_mentions": {"parse": [], "users": message.mentions},
            "flags": self._SUPPRESS_EMBEDS,
        }
        if not picture:
            return httpx.Request("POST", url, json=body)
        files = {"files[0]": ("map.png", picture, "image/png")}
        return httpx.Request("POST", url, data={"payload_json": json.dumps(body)}, files=files)


class Slack(Service):
    """Its markup has no escape, so players' words go in a block of plain text."""

    name = "slack"
    longest = 3000
    rates = ((1, 1),)
    largest_picture = 0  # Its webhooks take no files.
    chat_id = "[UW][A-Z0-9]{2,20}"

    def escaped(self, word: str) -> str:
        return html.escape(word, quote=False)

    def line(self, escaped: str, heading: bool) -> str:
        return f"■ {escaped}" if heading else escaped

    def moment(self, at: int) -> str:
        fallback = f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"
        return f"<!date^{at}^{{date_long_pretty}} at {{time}}|{fallback}>"

    def request(self, url: httpx.URL, message: Message, picture: bytes | None) -> httpx.Request:
        texts: list[Json] = [{"type": "plain_text", "text": message.words, "emoji": False}]
        if message.footer:
            texts.append({"type": "mrkdwn", "text": message.footer, "verbatim": True})
        body = {
            "text": message.whole,  # For the phone's notification.
            "mrkdwn": False,
            "blocks": [{"type": "section", "text": text} for text in texts],
            "unfurl_links": False,
            "unfurl_media": False,
        }
        return httpx.Request("POST", url, json=body)


SERVICES: dict[str, Service] = {it.name: it for it in (Discord(), Slack())}
ANY_CHAT_ID = f"^({Discord.chat_id}|{Slack.chat_id})$"


def service_at(url: httpx.URL) -> ServiceName:
    return "slack" if url.path.startswith("/services/") else "discord"
