"""Deadlines for orders and timers for turns. The server supplies the current time."""
