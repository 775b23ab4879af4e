"""The actions that a unit can be ordered (C5). Each has its options, checks and effect together."""
