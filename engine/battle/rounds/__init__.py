"""The course of a battle: turns, champions' actions, the ending and the aftermath."""
