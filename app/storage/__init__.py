"""The database, its SQLite and PostgreSQL backends, and each game's log."""
