"""The first stage: bytes become cells."""
