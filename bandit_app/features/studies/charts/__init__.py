"""The figures and tables of Tune and the map."""
