"""The examples in the OpenAPI document: one call of each operation, and its answer."""
