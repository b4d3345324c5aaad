"""Many experiments at once: parameter studies for Tune, and maps of who wins where."""
