"""Translation, number formats, names, and the verdict in words."""
