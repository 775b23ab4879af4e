"""How often the computer wins mirrored battles."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

from bench.opponents import RandomPlayer, plain_player
from bench.report import Figure
from engine.computer.battle.player import next_command
from engine.computer.battle.playout import Player, play_out
from engine.core.dice import Dice
from engine.core.record import Json, load
from engine.model.battle.features import SideName
from engine.model.battle.state import OPPONENT, SIDES
from engine.scenario.schema import Scenario
from engine.scenario.start import start

SCENARIOS = Path(__file__).parents[1] / "app" / "scenarios" / "bundled"
BATTLES = ("tallow-bridge", "lantern-quarter", "cinder-abbey", "gullstone")
OPPONENTS: dict[str, tuple[Callable[[int], Player], float]] = {
    "random play": (RandomPlayer, 95),
    "the plain player": (lambda seed: plain_player, 70),
}
"""How to make each from a seed, and the percentage of battles to win against it."""
SEEDS_A_RUN = 3


def mirrored(name: str, army: SideName) -> Scenario:
    """The bundled battle, with that side's champions and units on both sides."""
    document: Json = json.loads((SCENARIOS / f"{name}.json").read_text(encoding="utf-8"))
    (battle,) = document["battles"].values()
    (kept,), (other,) = (battle[side]["factions"] for side in (army, OPPONENT[army]))
    for table in ("champions", "units"):
        own = {id: it for id, it in document[table].items() if it["faction"] == kept}
        twins = {f"twin-{id}": it | {"faction": other} for id, it in own.items()}
        if table == "units":
            twins = {id: it | {"champion": f"twin-{it['champion']}"} for id, it in twins.items()}
        document[table] = own | twins
    actions = document.get("rules", {}).get("battle", {}).get("actions", {})
    for id, action in list(actions.items()):
        if holders := [it for it in action["champions"] if it in document["champions"]]:
            action["champions"] = [*holders, *(f"twin-{it}" for it in holders)]
        else:
            del actions[id]
    return load(Scenario, document)


def wins(opponent: str, name: str, army: SideName, seat: SideName, seed: int) -> bool:
    """Whether the computer, in that seat, wins. A draw is not a win."""
    dice = Dice(f"{name} {army} {seed}".encode())
    game, _ = start(mirrored(name, army), dice)
    (id,) = game.battles
    players = {seat: next_command, OPPONENT[seat]: OPPONENTS[opponent][0](seed)}
    return play_out(game, id, dice, players).battles[id].victor == seat


def _percentages(pool: ProcessPoolExecutor, opponent: str, runs: int) -> Iterator[float]:
    for run in range(runs):
        seeds = range(run * SEEDS_A_RUN, (run + 1) * SEEDS_A_RUN)
        games = product([opponent], BATTLES, SIDES, SIDES, seeds)
        won = [it.result() for it in [pool.submit(wins, *game) for game in games]]
        yield 100 * sum(won) / len(won)


def measure(runs: int) -> list[Figure]:
    games = len(BATTLES) * len(SIDES) ** 2 * SEEDS_A_RUN
    print(f"The computer: {games} battles a run, each bundled army against its twin in both seats")
    with ProcessPoolExecutor() as pool:
        return [
            Figure(f"% won against {name}", list(_percentages(pool, name, runs)), at_least=target)
            for name, (_, target) in OPPONENTS.items()
        ]
