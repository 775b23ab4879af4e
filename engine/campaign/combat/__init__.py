"""Fighting on the map: encounters, damage and morale (C8 to C10)."""
