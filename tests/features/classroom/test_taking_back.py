"""One slip in a room destroys nothing. All names are made up."""

import pytest

from bandit_app.features.classroom import (
    activities,
    downloads,
    game,
    moderation,
    participants,
    questions,
    rooms,
    standings,
    tournament,
)
from bandit_app.features.classroom.database import Database
from bandit_app.text.i18n import Texts
from tests.support.classroom import Class, Phone

ENTRIES = {"Good": "Q + 1/sqrt(N)", "Greedy": "Q", "Bad": "-Q"}


@pytest.fixture
def room():
    return Class(Database())


@pytest.fixture
def phones(room):
    """They have played, voted and been through the final."""
    phones = [room.join(name) for name in ENTRIES]
    room.go("game")
    for tries, phone in enumerate(phones, 1):
        phone.play_sensibly(tries)
    room.go("game", "class")
    question, reveal = room.ask()
    for phone, score in zip(phones, ENTRIES.values(), strict=True):
        phone.send(kind="vote", activity=question.activity, choice=1)
        phone.enter(score)
    reveal()
    room.go("tournament", "ranking")
    room.update_standings()
    room.go("finish")
    return phones


def tables(room):
    return {name: write(Texts(), room.db, room.room) for name, write in downloads.TABLES.items()}


def no_simulation(pieces):
    assert not pieces
    return []


def test_removing_a_person_after_the_final_ranks_the_others_from_their_stored_runs(room, phones):
    before = {each.participant: each for each in tournament.standings(room.db, room.room)}
    moderation.remove(room.db, room.room, room.person(1))
    assert len(tournament.standings(room.db, room.room)) == 4
    room.update_standings(no_simulation)
    after = tournament.standings(room.db, room.room)
    assert [each.place for each in after] == [1, 2, 3, 4]
    assert all(each.regret == before[each.participant].regret for each in after if each.participant)
    assert ["Tournament", "Place 4 of 4"] in phones[2].screen["table"]
    assert not any(line.endswith(",") for line in tables(room)["formulas"].splitlines())


def test_a_removed_person_counts_nowhere_until_they_are_let_back_in(room, phones):
    before, screens = tables(room), [phone.screen for phone in phones]
    moderation.remove(room.db, room.room, room.person(1))
    room.update_standings()
    assert "removed" in phones[0].send(kind="join", nickname="Again")["screen"]["notice"]
    assert not any("Good" in table for table in tables(room).values())
    assert sum(questions.tally(room.db, questions.asked(room.db, room.room)[0])) == 2
    assert game.place(room.db, room.person(2))[1] == len(tournament.entries(room.db, room.room)) == 2
    moderation.bring_back(room.db, room.room, *moderation.removals(room.db, room.room))
    room.update_standings(no_simulation)
    assert (tables(room), [phone.screen for phone in phones]) == (before, screens)


def test_a_final_that_was_set_aside_can_be_brought_back(room, phones):
    before, closed = tables(room), room.room
    for _ in range(2):  # a double tap
        standings.reopen_entries(room.db, closed)
    assert not tournament.standings(room.db, room.room)
    standings.bring_back(room.db, room.room)
    room.update_standings(no_simulation)
    assert tables(room) == before


def test_a_game_that_was_revealed_too_soon_goes_on_with_nothing_given_away(room):
    phone = room.join("Otter")
    room.go("game")
    playing = phone.send(kind="pull", step=0, arm=3)["screen"]
    room.go("game", "class")
    assert "table" not in phone.screen
    activities.take_back_reveal(room.db, room.room)
    assert phone.screen == playing
    assert phone.send(kind="pull", step=1, arm=0)["screen"]["moves"] == [3, 0]


def test_a_vote_that_was_revealed_too_soon_opens_again_with_its_votes(room):
    early, late = room.join("Early"), room.join("Late")
    question, reveal = room.ask()
    early.send(kind="vote", activity=question.activity, choice=0)
    reveal()
    activities.take_back_reveal(room.db, room.room)
    late.send(kind="vote", activity=question.activity, choice=1)
    reveal()
    assert [phone.screen["mark"] for phone in (early, late)] == ["wrong", "right"]


def test_a_removed_name_can_be_given_back_or_replaced_but_not_taken_again(room):
    phone = room.join("Rude")
    assert "Rude" in phone.send(kind="rename", nickname="Other")["screen"]["who"]
    for _ in range(2):  # a double tap
        moderation.remove_name(room.db, room.room, room.person(1))
    moderation.give_name_back(room.db, room.room, room.person(1))
    assert "Rude" in phone.screen["who"] and not moderation.removals(room.db, room.room)
    moderation.remove_name(room.db, room.room, room.person(1))
    assert phone.screen["nameless"]
    assert "removed that nickname" in phone.send(kind="rename", nickname="rude")["error"]
    assert phone.send(kind="rename", nickname="Polite")["screen"]["who"] == "Polite · Player 1"


@pytest.mark.parametrize("locked", [False, True])
def test_a_place_moves_to_another_browser_with_all_that_was_done_in_it(room, phones, locked):
    rooms.update(room.db, room.room, locked=locked)
    old, new, screen = phones[0], Phone(room), phones[0].screen
    code = new.send(kind="join", nickname="good")["screen"]["move_code"]
    assert new.screen["kind"] == "join"
    assert "No device shows" in old.send(kind="move", code="AAAAAA")["error"]
    assert "has moved" in old.send(kind="move", code=code.lower())["screen"]["notice"]
    assert new.screen == screen and participants.count(room.db, room.room) == 3


def test_a_place_cannot_move_onto_another(room):
    old, new = room.join("Otter"), Phone(room)
    code = new.send(kind="join", nickname="Otter")["screen"]["move_code"]
    new.send(kind="join", nickname="Heron")
    assert "place of its own" in old.send(kind="move", code=code)["error"]
