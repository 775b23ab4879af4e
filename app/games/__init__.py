"""Games in memory: loading them, running their commands and broadcasting the updates."""
