from bandit_app.ui import shell

t = shell.enter()
