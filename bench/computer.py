"""How often the computer wins mirrored battles."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from bench.report import Figure, counted
from engine.model.battle.state import SIDES
from tests.support.opponents import BATTLES, OPPONENTS, wins

SEEDS_A_RUN = 3


def _percentages(pool: ProcessPoolExecutor, opponent: str, runs: int) -> Iterator[float]:
    for run in counted(runs, f"against {opponent}: run"):
        seeds = range(run * SEEDS_A_RUN, (run + 1) * SEEDS_A_RUN)
        games = product([opponent], BATTLES, SIDES, SIDES, seeds)
        won = [future.result() for future in [pool.submit(wins, *game) for game in games]]
        yield 100 * sum(won) / len(won)


def measure(runs: int) -> list[Figure]:
    games = len(BATTLES) * len(SIDES) ** 2 * SEEDS_A_RUN
    print(f"The computer: {games} battles a run, each bundled army against its twin in both seats")
    with ProcessPoolExecutor() as pool:
        return [
            Figure(f"% won against {name}", list(_percentages(pool, name, runs)), at_least=target)
            for name, (_, target) in OPPONENTS.items()
        ]
