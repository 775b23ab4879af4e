import sys

import pytest

from tests.support.server import Server

TALKATIVE = (
    "import logging; logging.basicConfig(level='DEBUG'); from app.cli.main import cli; cli()"
)


@pytest.fixture(scope="package")
def server(tmp_path_factory, chat):
    """It may call the stand-in and nothing else, and it logs all that any library will say."""
    flags = ("--webhook-hosts", chat.origin, "--public-url", "https://war.example")
    folder, command = tmp_path_factory.mktemp("heralds"), (sys.executable, "-c", TALKATIVE)
    with Server(folder, *flags, command=command) as running:
        yield running
        assert "Traceback" not in running.errors
        assert not [it.url for it in chat.channels.values() if it.secret in running.errors]
