"""The rules of a battle on a grid (B1 to B17)."""
