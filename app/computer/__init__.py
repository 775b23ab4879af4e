"""Runs computer players on the server. `engine.computer` chooses their moves."""
