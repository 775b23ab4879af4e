"""Keeping data: exports and imports, archived games, and the commands for them and for backups."""
