"""The bundled scenarios, checking a scenario's file, and starting a game from a scenario."""
