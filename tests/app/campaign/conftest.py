import pytest

from tests.app.campaign.marches import marches


@pytest.fixture
def game(server):
    return server.new_game(marches())


@pytest.fixture
def red(game):
    return game["faction:red"]


@pytest.fixture
def blue(game):
    return game["faction:blue"]


@pytest.fixture
def ada(game):
    """Red's commander, who leads the Guards."""
    return game["champion:ada"]
