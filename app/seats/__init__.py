"""The routes for managing seats and their links."""
