"""The computer's play on the campaign map."""
