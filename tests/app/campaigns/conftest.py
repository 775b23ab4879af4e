import pytest

from tests.support.campaign_api import small_campaign


@pytest.fixture
def game(server):
    return server.new_game(small_campaign())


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
