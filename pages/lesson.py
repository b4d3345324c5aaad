from bandit_app.features.lesson.views.page import lesson_page
from bandit_app.ui import session

lesson_page(session.texts())
