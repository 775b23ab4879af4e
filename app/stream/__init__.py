"""The WebSocket that sends each seat its live updates."""
