"""Correcting a table, and what a reader keeps meanwhile. All data here is made up."""

import gc
import random
import tracemalloc

import pytest

from bandit_app import memory
from bandit_app.tables import Choices, Question
from bandit_app.tables.draft import Draft
from bandit_app.text.i18n import UserError
from bandit_app.work import uploads
from bandit_app.work.child import Child
from bandit_app.work.reader import SMALL_BYTES, Reader
from bandit_app.work.setback import Setback
from bandit_app.work.uploads import Upload

LOG = "group,day_1,day_7\n" + "A,1,0\nA,1,1\nB,0,0\nB,1,0\n" * 3


def means(reading):
    return [arm.mean for arm in reading.fit.arms]


@pytest.mark.parametrize("repeats", [1, SMALL_BYTES // 10])
@pytest.mark.slow
def test_a_question_is_answered_alike_here_and_in_a_process(repeats):
    text = LOG + LOG.partition("\n")[2] * repeats
    reader, draft = Reader(), Draft(Upload.of(text.encode()), "log.csv")
    asking = reader.read(draft)
    assert isinstance(asking.error, Question) and "day_1, day_7" in str(asking.error)
    assert (len(asking.head.first_rows), asking.head.row_count) == (5, 12 * (repeats + 1))
    assert reader.read(draft) is asking
    answers = [means(reader.read(draft.answered(**answer))) for _, answer in asking.error.answers]
    assert answers == [[1, 0.5], [0.5, 0]]


@pytest.mark.slow
def test_a_table_gets_the_memory_that_the_server_has_to_spare(monkeypatch):
    large = Draft("arm,reward\n" + "A,1\nB,0\n" * 2_500_000)
    monkeypatch.setattr(memory, "bytes_in_use", lambda: 590 * 10**6)
    assert Reader().read(large).error.key == "tables.too_much_memory"
    assert means(Reader().read(Draft(large.source[:1_000_003]))) == [1, 0]
    monkeypatch.setenv("BANDIT_ARENA_MEMORY_MB", "1000")
    assert means(Reader().read(large)) == [1, 0]


@pytest.mark.slow
def test_a_killed_reader_is_not_blamed_on_the_table_and_the_next_try_works(monkeypatch):
    reader, draft = Reader(), Draft("arm,reward\n" + "A,1\nB,0\n" * SMALL_BYTES)
    with monkeypatch.context() as patch:
        patch.setattr(Child, "send", lambda child, _: child._process.kill())
        error = reader.read(draft).error
    assert isinstance(error, Setback) and "ended early" in str(error)
    assert means(reader.read(draft)) == [1, 0]


def test_a_table_that_cannot_fit_is_refused_unread(monkeypatch):
    monkeypatch.setenv("BANDIT_ARENA_MEMORY_MB", "1")
    monkeypatch.delattr("bandit_app.work.reader.Child")
    assert Reader().read(Draft(LOG * 450_000)).error.key == "tables.too_much_memory"


def test_files_of_all_visitors_stay_within_one_bound(monkeypatch):
    gc.collect()
    monkeypatch.setattr(uploads, "MAX_KEPT_BYTES", 1)
    first, second = Draft(Upload.of(LOG.encode())), Draft(Upload.of(LOG.encode()))
    assert Reader().read(first).head and Reader().read(second).head
    assert Reader().read(first.corrected(reward="day_7")).error.key == "tables.let_go"
    assert means(Reader().read(second.corrected(reward="day_7"))) == [0.5, 0]


def test_a_full_server_drops_large_files_as_they_arrive_and_takes_small_ones(monkeypatch):
    gc.collect()
    noise = random.Random(0).randbytes(10 * 10**6)
    monkeypatch.setattr(memory, "bytes_in_use", lambda: 590 * 10**6)
    waiting = Upload.of(noise)
    for data, cause in ((noise, "tables.busy"), (2 * noise, "tables.too_much_memory")):
        with pytest.raises(UserError) as refused:
            Upload.of(data)
        assert refused.value.key == cause
    assert Upload.of(LOG.encode()).unpack() == LOG.encode()
    monkeypatch.setattr(memory, "bytes_in_use", lambda: 300 * 10**6)
    assert Upload.of(2 * noise).unpack() == 2 * waiting.unpack()


def test_a_file_is_never_held_whole_while_it_arrives():
    packer, piece = uploads.Packer(), LOG.encode() * 1000
    tracemalloc.start()
    for _ in range(100):
        packer.write(piece)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * len(piece) and packer.finish().unpack() == 100 * piece


def test_a_column_moves_to_its_new_role():
    reader, draft = Reader(), Draft("name,x,y\nA,50,5\nB,40,8")
    layout = reader.read(draft).layout
    moved = draft.with_role(layout, "trials", "y").with_role(layout, "successes", "y")
    assert means(reader.read(moved)) == [0.1, 0.2]


def test_corrections_outlast_an_edit_but_not_another_table():
    draft = Draft(LOG, choices=Choices(reward="day_7"))
    assert draft.retyped(LOG + "B,1,1").choices.reward == "day_7"
    assert draft.retyped("arm,rate\nA,5%") == Draft("arm,rate\nA,5%")


def test_rows_to_skip_and_answers_do_not_pass_to_another_table_with_the_same_header():
    table = "arm,trials,successes\nA,100,10\nB,100,20\nC,50,1"
    draft = Draft(table).corrected(skip_row="4", lower_is_better=True)
    assert draft.retyped(table + "\nD,90,9").options == draft.options
    assert draft.retyped(table.replace("C,50,1", "C,500,99")).options == {"lower_is_better": True}
    assert draft.retyped("arm,trials,successes\nA,70,1\nB,70,2\nC,70,30").options == {}


@pytest.mark.parametrize(
    "text",
    [
        "variant,successes,failures\nA,10,90\nB,30,10",
        "varian;gagal;berhasil\nA;90;10\nB;10;30",
        "arm,wins,losses\nA,4,50\nB,30,0\nA,6,40\nB,0,10",
    ],
)
def test_successes_and_failures_add_up_to_trials(text):
    fit = Reader().read(Draft(text)).fit
    assert [(arm.count, arm.mean) for arm in fit.arms] == [(100, 0.1), (40, 0.75)]
    assert "tables.note.failures" in [note.key for note in fit.notes]


def test_a_trials_column_goes_before_failures():
    reading = Reader().read(Draft("variant,failures,successes,trials\nA,70,10,100\nB,5,30,40"))
    assert (means(reading), reading.fit.notes) == ([0.1, 0.75], ())
