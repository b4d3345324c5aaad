from bandit_app.features.classroom.views.host import host_page
from bandit_app.features.classroom.views.question_slides import LessonViews
from bandit_app.features.lesson.views.evidence import evidence_screen, step_result
from bandit_app.features.lesson.views.keeping import kept_draft
from bandit_app.ui import session

host_page(session.texts(), LessonViews(step_result, evidence_screen, kept_draft))
