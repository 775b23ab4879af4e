"""Checking and changing a game's house rules."""
