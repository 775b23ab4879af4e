"""Features that read a game's log: rewinding, replays and the dice audit."""
