"""The hosts to which webhooks may post. No refusal quotes a webhook's URL, which is a secret."""

import re
from collections.abc import Collection

import httpx

from engine.core.refusal import Malformed

DISCORD_HOSTS = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
SLACK_HOST = "hooks.slack.com"
DEFAULT_ORIGINS = tuple(f"https://{host}" for host in (*DISCORD_HOSTS, SLACK_HOST))

_DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?")


def _parsed(text: str) -> httpx.URL | None:
    if not re.fullmatch(r"[!-\[\]-~]+", text):  # Parsers disagree on any other character.
        return None
    try:
        url = httpx.URL(text)
        plain = url.scheme in ("http", "https") and url.host and not url.userinfo
    except (httpx.InvalidURL, ValueError):
        return None
    return url if plain else None


def origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def read_origins(setting: str | Collection[str]) -> tuple[str, ...]:
    """Parses a comma-separated list of hosts, or `none`. A host with no scheme means HTTPS."""
    if setting == "none":
        return ()
    origins = []
    for entry in setting.replace(",", " ").split() if isinstance(setting, str) else setting:
        url = _parsed(entry if "://" in entry else f"https://{entry}")
        if not url or url.raw_path != b"/":
            raise ValueError("give hosts with no path, like discord.com,http://127.0.0.1:9000")
        origins.append(origin(url))
    return tuple(origins)


def check_webhook_url(text: str, allowed: Collection[str]) -> httpx.URL:
    """Post to the URL that this returns: another parser might read the text as another host."""
    if not (url := _parsed(text.strip())):
        raise Malformed("bad_webhook", "Paste the webhook's whole URL, from https:// on.")
    if origin(url) not in allowed:
        detail = (
            f"This server sends notices only to {', '.join(allowed)}."
            if allowed
            else "This server sends no notices."
        )
        raise Malformed("host_not_allowed", f"{detail} Its host can add to --webhook-hosts.")
    if url.host in DISCORD_HOSTS and not _DISCORD_PATH.fullmatch(url.path):
        detail = "That is not a webhook. Use Copy Webhook URL, in the channel's Integrations."
        raise Malformed("bad_webhook", detail)
    if url.host == SLACK_HOST and not url.path.startswith("/services/"):
        detail = "That is not an incoming webhook, whose URL has /services/ in it."
        raise Malformed("bad_webhook", detail)
    return url
