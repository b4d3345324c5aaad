"""Tune and the map on screen."""
