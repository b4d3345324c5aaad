"""Your data on screen."""
