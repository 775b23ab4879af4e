"""Deadlines and turn timers. The app passes the time in."""
