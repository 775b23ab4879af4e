import pytest

from app.storage.log import UPDATES_TO_A_PAGE
from tests.app.table import ATTACK, play, set_hp, skirmish


@pytest.fixture
def game(server):
    return server.new_game(skirmish())


@pytest.fixture
def ada(game):
    """Whose turn it is."""
    return game["champion:ada"]


@pytest.fixture(scope="session")
def long_game(server):
    """More than a page of events, the first page ending in a seq that has several. Read only."""
    game = server.new_game(skirmish())
    while (seq := game.gm.get()["seq"]) < UPDATES_TO_A_PAGE + 10:
        play(game.gm, ATTACK if seq == UPDATES_TO_A_PAGE - 1 else set_hp(50 + seq % 2, "guards"))
    return game
