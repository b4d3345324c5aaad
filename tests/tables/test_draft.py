"""Correcting a table, and what a reader keeps meanwhile. All data here is made up."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from bandit_app.tables import Choices, read_table
from bandit_app.tables import draft as drafts
from bandit_app.tables.draft import Draft, Reader

LOG = "group,day_1,day_7\n" + "A,1,0\nA,1,1\nB,0,0\nB,1,0\n" * 3


@pytest.fixture
def parse(monkeypatch):
    monkeypatch.setattr(drafts, "read_table", counted := Mock(wraps=read_table))
    return counted


def means(reading):
    return [arm.mean for arm in reading.fit.arms]


def test_only_a_change_of_cells_parses_again(parse):
    reader, draft = Reader(), Draft(LOG.encode(), "log.csv")
    asking = reader.read(draft)
    assert asking.error.key == "tables.choose.reward"
    assert reader.read(Draft(LOG.encode(), "log.csv")) is asking
    assert means(reader.read(draft.with_role(asking.layout, "reward", "day_1"))) == [1, 0.5]
    assert means(reader.read(replace(draft, decimal=",", choices=Choices(reward="day_7")))) == [0.5, 0]
    assert parse.call_count == 1
    assert reader.read(replace(draft, header_row=0)).head.names == ("A", "B", "C")
    assert parse.call_count == 2


def test_a_large_table_is_not_kept_but_its_reading_is(parse, monkeypatch):
    monkeypatch.setattr(drafts, "KEPT_BYTES", 10)
    reader, draft = Reader(), Draft(LOG)
    reading = reader.read(draft)
    assert (reading.head.row_count, reading.rows) == (5, 12)
    assert reader.read(draft) is reading
    assert means(reader.read(replace(draft, choices=Choices(reward="day_7")))) == [0.5, 0]
    assert parse.call_count == 2


def test_a_column_moves_to_its_new_role():
    reader, draft = Reader(), Draft("name,x,y\nA,50,5\nB,40,8")
    layout = reader.read(draft).layout
    moved = draft.with_role(layout, "trials", "y").with_role(layout, "successes", "y")
    assert means(reader.read(moved)) == [0.1, 0.2]


def test_corrections_outlast_an_edit_but_not_another_table():
    draft = Draft(LOG, choices=Choices(reward="day_7"))
    assert draft.retyped(LOG + "B,1,1").choices.reward == "day_7"
    assert draft.retyped("arm,rate\nA,5%") == Draft("arm,rate\nA,5%")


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
