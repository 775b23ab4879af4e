"""Exporting, importing and archiving games, and backing up and restoring the database."""
