"""Notices to Discord and Slack."""
