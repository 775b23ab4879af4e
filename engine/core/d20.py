"""The d20 of both games' attacks and checks."""

from collections.abc import Callable

from engine.core.values import Edge


def natural_roll(roll: Callable[[], int], edge: Edge | None) -> int:
    """Roll once, or twice and keep the higher with advantage and the lower with disadvantage."""
    if not edge:
        return roll()
    return max(roll(), roll()) if edge == "advantage" else min(roll(), roll())
