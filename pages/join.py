import bandit_app.preload  # noqa: F401
from bandit_app.features.classroom.views.phone import join_page
from bandit_app.ui import shell

join_page(shell.enter())
