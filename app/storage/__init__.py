"""The log of every game, in a database."""
