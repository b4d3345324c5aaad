"""Frees what Streamlit would keep until a visitor's session ends."""

from typing import Self

from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from bandit_app.work.uploads import Packer, Upload


class ArrivingFile(bytes):
    """Takes the place of an upload's temporary file, and then of the bytes that Streamlit reads from it."""

    def __init__(self) -> None:
        self.packer = Packer()
        self.write = self.packer.write

    def read(self, _size: int) -> Self:
        return self

    def seek(self, _offset: int) -> None: ...

    def close(self) -> None: ...


def take_upload(file_id: str) -> Upload:
    """Takes an uploaded file away from Streamlit. Raises ``UserError`` for one that had no room."""
    context = get_script_run_ctx()
    assert context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager)
    (file,) = context.uploaded_file_mgr.get_files(context.session_id, [file_id])
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)
    return file.data.packer.finish() if isinstance(file.data, ArrivingFile) else Upload.of(file.data)


def forget_widget(key: str) -> None:
    """Drops the callback and the options of a widget that will not be drawn again."""
    if context := get_script_run_ctx():
        state = context.session_state._state
        if widget_id := state.get_widget_id_from_key(key):
            state._new_widget_state.widget_metadata.pop(widget_id, None)
            state._key_id_mapper.delete(key)
