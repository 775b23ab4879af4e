"""The computer at the table. What it decides is in `engine.computer`."""
