"""A real A/B/n test: what its data says today, and what a bandit would gain in the next one."""
