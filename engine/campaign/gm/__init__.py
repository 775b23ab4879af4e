"""The GM's commands in a campaign: rulings, edits and answers."""
