"""Sends notices to chat services. To add a service, start in `services.py`."""
