"""The server: seats, live games, storage, the HTTP API and the command line."""
