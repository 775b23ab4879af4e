"""An example of every operation, for the OpenAPI document."""
