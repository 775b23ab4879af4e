"""Imports rosters of units from spreadsheets, and exports them as CSV."""
