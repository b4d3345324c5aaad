"""Simulation for the dashboard: what it costs, who runs it, and the cache that visitors share."""
