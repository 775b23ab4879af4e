"""The computer player, which sees only what its seat sees and gives ordinary commands."""
