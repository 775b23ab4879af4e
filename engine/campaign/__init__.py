"""The campaign: the war on the province map (C1 to C14)."""
