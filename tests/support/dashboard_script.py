"""The pages for ``AppTest``, without the start-up that changes the server's process."""

from bandit_app.ui import shell

shell.run()
