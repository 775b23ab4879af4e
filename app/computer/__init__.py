"""The computer at the table. What it decides is in `engine.computer`."""

from app.computer.moves import play_turn
from app.computer.players import computer_players

__all__ = ["computer_players", "play_turn"]
