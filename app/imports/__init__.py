"""Other tools' files, read into parts of a scenario."""
