import pytest

from tests.support.server import Server

LOG_EVERYTHING = "import logging; logging.basicConfig(level='DEBUG')"


@pytest.fixture(scope="package")
def server(tmp_path_factory, chat):
    """It may call the stand-in and nothing else, and it logs all that any library will say."""
    flags = ("--webhook-hosts", chat.origin, "--public-url", "https://war.example")
    with Server(tmp_path_factory.mktemp("webhooks"), *flags, prelude=LOG_EVERYTHING) as running:
        yield running
        assert "Traceback" not in running.errors
        assert not [it.url for it in chat.channels.values() if it.secret in running.errors]
