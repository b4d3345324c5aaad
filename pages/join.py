from bandit_app.features.classroom.views.phone import join_page
from bandit_app.ui import session

join_page(session.texts())
