"""The rules: pure and typed, with no I/O and no clock."""
