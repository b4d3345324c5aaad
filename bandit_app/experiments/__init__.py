"""Experiments as JSON text, and the ready-made ones."""
