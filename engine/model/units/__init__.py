"""Factions, champions and units, with their sheets for the board and for the map."""
