"""Imports campaign maps from GeoJSON and from Azgaar's Fantasy Map Generator."""
