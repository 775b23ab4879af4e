"""The campaign's routes, and the picture of its map."""
