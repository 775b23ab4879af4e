"""Hosting a server: its pages, log, metrics, welcome message and list of games."""
