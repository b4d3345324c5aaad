import bandit_app.preload  # noqa: F401
from bandit_app.features.classroom.views.host import host_page
from bandit_app.features.classroom.views.question_slides import LessonViews
from bandit_app.features.lesson.views import evidence_screen, step_result
from bandit_app.ui import shell

host_page(shell.enter(), LessonViews(step_result, evidence_screen))
