"""The server as a process: starting, stopping, its log and its metrics."""
