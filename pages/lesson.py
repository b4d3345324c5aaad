from bandit_app.features.lesson.views import lesson_page
from bandit_app.ui import session

lesson_page(session.texts())
