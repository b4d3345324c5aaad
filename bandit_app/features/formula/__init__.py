"""The workbench: write a strategy as a formula, and see it play a rival."""
