"""What an experiment is: its bandit, its parameters, and the checks that a document must pass."""
