"""Stores the scenarios that are being edited, however unfinished they are."""
