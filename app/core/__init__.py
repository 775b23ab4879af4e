"""Small helpers that any part of the server may use."""
