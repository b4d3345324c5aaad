"""The live classroom: a host's projector, and phones that play, vote and compete."""
