"""The routes for playing a battle."""
