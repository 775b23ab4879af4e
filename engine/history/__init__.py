"""Rewinding a game, pausing it afterwards, and replacing its dice keys."""
