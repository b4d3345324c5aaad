from bandit_app.features.lesson.views.editor import editor_page
from bandit_app.ui import session

editor_page(session.texts())
