"""Formulas: text that is parsed into a tree of listed operations, and never run as code."""
