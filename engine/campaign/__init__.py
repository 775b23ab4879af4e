"""The war on the province map (C1 to C14), one file to a family of rules."""
