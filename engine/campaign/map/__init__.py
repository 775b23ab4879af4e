"""The map: its borders and shapes, movement paths, fog, ownership and supply."""
