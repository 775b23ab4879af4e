"""What is stored about a battle: its board, its features and its state."""
