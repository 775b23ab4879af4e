"""A seat's record of the dice, and the offline check that the rolls were fair."""
