"""The workbench: write a strategy as a formula, and see it play a rival."""

from bandit_app.features.formula.latex import latex as as_latex

__all__ = ["as_latex"]
