"""Forecasts of battles, which the computer plays many times over."""
