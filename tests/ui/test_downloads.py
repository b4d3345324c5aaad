"""A download arrives although runs end between the click and the browser's request for the file."""

import asyncio
from pathlib import PurePosixPath

import pytest
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.media_file_storage import MediaFileStorageError
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from bandit_app.experiments.documents import read_experiment
from bandit_app.text.i18n import Texts
from bandit_app.ui.streamlit_internals import downloads
from benchmarks.visitors import visiting
from tests.support.apps import experiment


def test_a_button_and_its_file_last_through_other_runs_and_are_freed_later(monkeypatch):
    downloads.keep_for_a_while()
    manager = MediaFileManager(storage := MemoryMediaFileStorage("/media"))

    def runs_end(grace):
        monkeypatch.setattr(downloads, "GRACE_SECONDS", grace)
        for _ in range(3):
            manager.clear_session_refs()
            manager.remove_orphaned_files()

    button = manager.add_deferred(lambda: b"regret", "text/csv", "place", "result.csv")
    runs_end(grace=3600)
    name = PurePosixPath(manager.execute_deferred(button)).name
    runs_end(grace=3600)
    assert storage.get_file(name).content == b"regret"
    runs_end(grace=0)
    with pytest.raises(MediaFileStorageError):
        storage.get_file(name)
    with pytest.raises(MediaFileStorageError):
        manager.execute_deferred(button)


@pytest.mark.slow
def test_a_click_that_crosses_a_slider_move_gets_the_file_that_was_on_screen(server):
    t, shown = Texts(), experiment("ucb1", "uniform")

    async def click_late():
        async with visiting(server, []) as visitor:
            await visitor.open(shown)
            await visitor.unfold(t("export.title"))
            on_screen = dict(visitor.downloads)
            await visitor.move("Bonus weight c", "1")
            visitor.downloads = on_screen
            return await visitor.download(server, t("export.json.label"))

    assert read_experiment(asyncio.run(click_late())) == shown
