import bandit_app.preload  # noqa: F401
from bandit_app.features.lesson.views import lesson_page
from bandit_app.ui import shell

lesson_page(shell.enter())
