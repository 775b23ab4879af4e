import pytest

from app.storage.log import UPDATES_TO_A_PAGE
from tests.support.battle_api import ATTACK, play, set_hp, skirmish
from tests.support.chat import Chat
from tests.support.server import Server


@pytest.fixture(scope="session")
def chat():
    with Chat() as running:
        yield running


@pytest.fixture(scope="session")
def mortal(tmp_path_factory):
    """A server shared by the tests that kill it. Each leaves it running."""
    with Server(tmp_path_factory.mktemp("mortal")) as running:
        yield running
        assert "Traceback" not in running.errors, running.errors


@pytest.fixture
def game(server):
    return server.new_game(skirmish())


@pytest.fixture
def ada(game):
    """The seat whose turn it is."""
    return game["champion:ada"]


@pytest.fixture(scope="module")
def long_game(server):
    """More than a page of events, the first page ending in a seq that has several. Read only."""
    game = server.new_game(skirmish())
    while (seq := game.gm.get()["seq"]) < UPDATES_TO_A_PAGE + 10:
        play(game.gm, ATTACK if seq == UPDATES_TO_A_PAGE - 1 else set_hp(50 + seq % 2, "guards"))
    return game
