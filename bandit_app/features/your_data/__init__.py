"""A real A/B/n test: from a table of outcomes to a plan."""
