import pytest

from tests.support.server import Server

LOG_EVERYTHING = "import logging; logging.basicConfig(level='DEBUG')"


@pytest.fixture(scope="package")
def server(tmp_path_factory, chat):
    """A server that may call only the stand-in for chat, and logs at the debug level."""
    flags = ("--webhook-hosts", chat.origin, "--public-url", "https://war.example")
    with Server(tmp_path_factory.mktemp("webhooks"), *flags, prelude=LOG_EVERYTHING) as running:
        yield running
        assert "Traceback" not in running.errors
        assert not [it.url for it in chat.channels.values() if it.secret in running.errors]
