"""Reads other tools' files into parts of a scenario, and generates maps."""
