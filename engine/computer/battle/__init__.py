"""The computer's play in a battle."""
