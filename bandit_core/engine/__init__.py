"""Playing an experiment: the world, the step loop, the random numbers, and what is recorded."""
