"""Attacks and what follows from them: damage, conditions, morale, flight and sieges."""
