"""The commands with which the GM overrides the rules in a battle."""
