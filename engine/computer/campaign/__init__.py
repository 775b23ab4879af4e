"""The computer on the map."""
