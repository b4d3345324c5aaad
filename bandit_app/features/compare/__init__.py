"""The front page: who wins, by how much, and how often one seed misleads."""
