"""What happens as a cycle moves from one phase to the next (C1)."""
