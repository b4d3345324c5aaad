"""The Host and Join pages."""
