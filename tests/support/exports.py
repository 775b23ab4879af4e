"""What the tests of exports and backups share."""

from typer.testing import CliRunner

from app.api.examples.world import SCENARIO
from app.cli.main import cli
from tests.support.battle_api import ATTACK, play
from tests.support.campaign_api import ok, order
from tests.support.server import Game


def under_way(server):
    """A game with a picture, a blow struck in its battle and an order given in its cycle."""
    game = server.new_game(SCENARIO)
    play(game["champion:ada"], ATTACK, key="first-blow")
    ok(order(game["faction:red"], "guards", {"move": ["wood"], "actions": [{"type": "attack"}]}))
    return game


def export(game):
    return game.gm.request("POST", "/export").raise_for_status().content


def upload(server, file):
    return server.as_host("POST", "/api/imports/game", files={"file": ("game.zip", file)})


def imported(server, file):
    return Game(server, **ok(upload(server, file)))


def warcouncil(*arguments, input=None):
    """Runs the command line in this process, since starting another costs a second."""
    return CliRunner().invoke(cli, [str(it) for it in arguments], input=input)
