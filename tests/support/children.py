"""What the children in ``tests/work/test_child.py`` run. It lives here so that they can import it."""

import os
import subprocess
import sys
import threading
import time
import traceback


def hog(parent):
    """Says its id, and holds as many bytes as it is told to."""
    size = parent.receive()
    parent.send(os.getpid())
    held = b"x" * size
    time.sleep(parent.receive())
    parent.send(len(held))


def leave_a_child_behind(parent):
    """The child that it leaves holds the pipe open."""
    pipe = parent._outgoing.fileno()
    parent.send(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], stdout=pipe).pid)
    os._exit(3)


def describe_start(parent):
    """Says what standard input holds, and which functions the other threads are in."""
    others = [frame for thread, frame in sys._current_frames().items() if thread != threading.get_ident()]
    print("printing does no harm")
    parent.send(
        (sys.stdin.read(), [each.name for frame in others for each in traceback.extract_stack(frame)])
    )
