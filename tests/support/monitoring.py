"""Reads a server's log and metrics."""

import json

from prometheus_client.parser import text_string_to_metric_families


def logged(server):
    """Every line of the server's stderr, each of which must be JSON."""
    return [json.loads(line) for line in server.errors.splitlines()]


def scrape(server):
    """A function from a sample's name and labels to its value."""
    text = server.as_host("GET", "/metrics").raise_for_status().text
    samples = [it for family in text_string_to_metric_families(text) for it in family.samples]
    return lambda name, **labels: sum(
        it.value for it in samples if it.name == name and labels.items() <= it.labels.items()
    )
