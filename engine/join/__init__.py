"""From the map to the board and back (J1 to J4)."""
