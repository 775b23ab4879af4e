"""Computer players. They see what their seat sees, and answer with ordinary commands."""
