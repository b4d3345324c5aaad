from bandit_app.ui import shell
from bandit_app.ui.lesson import lesson_page

lesson_page(shell.enter())
