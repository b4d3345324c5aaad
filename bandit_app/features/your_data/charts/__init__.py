"""The figures and tables of Your data."""
