"""Looking back at a game, from the updates that its audiences were sent."""
