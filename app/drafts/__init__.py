"""Scenarios that are being made, kept on the server however unfinished."""
