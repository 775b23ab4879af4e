"""Prints the OpenAPI document, with no server: `python -m app.openapi`."""

import json

from app.server import create_api

if __name__ == "__main__":
    print(json.dumps(create_api().openapi()))
