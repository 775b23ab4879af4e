"""The records of a campaign: its provinces, orders, edits and state."""
