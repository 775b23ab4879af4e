"""What all importers share: their result, the scenario they merge into, names and JSON."""
