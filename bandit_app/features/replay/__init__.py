"""One run, pull by pull."""
