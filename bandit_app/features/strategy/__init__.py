"""A strategy's own page: its rule, its insides, and a duel with a rival."""
