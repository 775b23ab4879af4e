"""The state of a game, and the base classes of the commands that change it."""
