"""The dashboard for a host that cannot run ``app.py``: ``streamlit run deploy/plain_script.py``.

It has no routes, so phones join through Streamlit and browsers fetch the charts' scripts at every visit.
It is not beside ``pages/``, because Streamlit would then open a linked page without running this script.
"""

from bandit_app import server
from bandit_app.ui import shell

server.start_from_plain_script()
shell.run()
