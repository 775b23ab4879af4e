"""Generates a random campaign map from a seed."""
