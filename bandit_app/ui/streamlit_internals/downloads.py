"""A download outlives the runs that happen between its click and its arrival.

Streamlit forgets a button's file at the visitor's next run, and a built file after any two visitors' runs.
"""

import time
from functools import cache
from weakref import WeakKeyDictionary

from streamlit.runtime.media_file_manager import MediaFileManager, MediaFileMetadata

GRACE_SECONDS = 10  # enough for a slow connection, and too short for many large files to pile up


def _is_over(since: float) -> bool:
    return time.monotonic() - since >= GRACE_SECONDS


@cache
def keep_for_a_while() -> None:
    """Streamlit asks again after every run for each removal that is put off here."""
    forget, mark = MediaFileManager._drop_deferred_id, MediaFileMetadata.mark_for_delete
    buttons: dict[str, float] = {}
    files = WeakKeyDictionary[MediaFileMetadata, float]()

    def forget_button_later(manager: MediaFileManager, file_id: str) -> None:
        if _is_over(buttons.setdefault(file_id, time.monotonic())):
            del buttons[file_id]
            forget(manager, file_id)

    def mark_file_later(file: MediaFileMetadata) -> None:
        if _is_over(files.setdefault(file, time.monotonic())):
            mark(file)

    MediaFileManager._drop_deferred_id = forget_button_later  # type: ignore[method-assign,assignment]
    MediaFileMetadata.mark_for_delete = mark_file_later  # type: ignore[method-assign,assignment]
