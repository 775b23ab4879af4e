"""Runs the games' deadlines, turn timers and reminders."""
