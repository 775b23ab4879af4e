"""What all routes share: authentication, problems, limits, the fast path and OpenAPI."""
