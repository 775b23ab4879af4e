"""Forecasts a battle by having the computer play it many times."""
