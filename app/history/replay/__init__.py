"""Replaying a game step by step, as one audience saw it."""
