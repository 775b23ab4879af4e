import json


def logged(server):
    """Every line of its stderr, each of which must be JSON."""
    return [json.loads(line) for line in server.errors.splitlines()]
