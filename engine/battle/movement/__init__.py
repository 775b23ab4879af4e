"""Moving and turning units, springing traps, and taking a move back."""
