"""The error that a page answers with a button to try again."""

from bandit_app.text.i18n import UserError


class Setback(UserError):
    """Nothing is wrong with the request: a process was lost, or a queue was full."""
