import pytest

from tests.support.encounter_api import YARD, before_the_wood, to_the_board


@pytest.fixture
def game(server):
    """In Planning."""
    return server.new_game(before_the_wood())


@pytest.fixture
def joined(game):
    """In Resolution, with the battle at set-up and Blue preparing."""
    return to_the_board(game, board=YARD)
