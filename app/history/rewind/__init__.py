"""Listing the points of a game's history, and taking the game back to one."""
