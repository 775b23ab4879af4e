"""The HTTP and WebSocket API, and the pages."""
