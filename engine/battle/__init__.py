"""Champions' battles on a grid (B1 to B17), one file to a family of rules."""
