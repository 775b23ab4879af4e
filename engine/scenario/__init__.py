"""The scenario document, and starting a game from it."""
