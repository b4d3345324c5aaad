"""A room through the requests that phones send. All names are made up."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from bandit_app.features.classroom import (
    access,
    activities,
    downloads,
    game,
    participants,
    projector,
    questions,
    rooms,
    standings,
    tournament,
)
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.final_results import Final
from bandit_app.features.classroom.game_results import compare, explored
from bandit_app.features.lesson import STEPS
from bandit_app.text.i18n import Texts, UserError
from bandit_core import simulate as simulate_experiment
from tests.support.classroom import Class, Phone

EN = Texts()


@pytest.fixture
def room():
    return Class(Database())


def final_of(room):
    room.go("tournament", "ranking")
    room.update_standings()
    names = {each.id: each.nickname for each in participants.present(room.db, room.room)}
    return Final(EN, tournament.standings(room.db, room.room), names)


@pytest.mark.parametrize(
    ("nickname", "cause"),
    [
        (" \u200b", "Type a nickname"),
        ("x" * 21, "at most 20"),
        ("ＯＴＴＥＲ ", "already called"),
        *(
            (name, "could be taken for")
            for name in ("UCB1", "u.c.b. 1", "Decaying ε", "Pemain 7", "the class")
        ),
    ],
)
def test_a_bad_nickname_is_refused_with_its_cause(room, nickname, cause):
    room.join("Otter")
    assert cause in room.join(nickname).joined["error"]
    assert participants.count(room.db, room.room) == 1


def test_joining_again_changes_nothing_even_in_a_locked_room(room):
    phone = room.join("Otter")
    rooms.update(room.db, room.room, locked=True)
    assert "Otter" in phone.send(kind="join", nickname="Heron")["screen"]["who"]
    assert "locked" in room.join("Ibis").joined["error"]


def test_rooms_and_participants_are_limited(room):
    assert participants.MAX_PARTICIPANTS >= 300
    for number in range(participants.MAX_PARTICIPANTS):
        room.join(f"p{number}")
    assert "full" in room.join("late").joined["error"]
    for _ in range(rooms.MAX_ROOMS - 1):
        Class(room.db)
    with pytest.raises(UserError, match="already holds"):
        Class(room.db)


def guess(phone):
    room, code = phone.owner, phone.owner.code
    room.code = "AAAAAA"
    error = phone.send(kind="join", nickname="x")["error"]
    room.code = code
    return error


@pytest.mark.parametrize("changing", ["key", "connection"])
def test_a_guesser_is_slowed_even_with_a_right_code_and_the_class_is_not(room, changing):
    now, guesser = [0.0], Phone(room)
    room.guesses = access.GuessLimit(lambda: now[0])
    errors = []
    for _ in range(access.FREE_GUESSES + 1):
        setattr(guesser, changing, getattr(Phone(room), changing))
        errors.append(guess(guesser))
    assert "no room" in errors[-2] and "Too many" in errors[-1]
    assert "Too many" in guesser.send(kind="join", nickname="x")["error"]
    assert not any("error" in room.join(f"p{number}").joined for number in range(30))
    now[0] += access.SECONDS_PER_GUESS
    assert "error" not in guesser.send(kind="join", nickname="x")


def test_one_connection_takes_only_a_few_places(room):
    phone = Phone(room)
    for number in range(30):
        phone.key = Phone(room).key
        reply = phone.send(kind="join", nickname=f"p{number}")
    assert "already brought" in reply["error"]
    assert participants.count(room.db, room.room) == access.PLACES_PER_CONNECTION
    assert "error" not in room.join("Otter").joined


def test_everyone_gets_the_same_arms_in_their_own_order_with_their_own_luck(room):
    phones = [room.join(f"p{number}") for number in range(60)]
    room.go("game")
    means = [game.own_means(room.room, each) for each in participants.present(room.db, room.room)]
    assert len({tuple(sorted(each)) for each in means}) == 1
    assert len({each.argmax() for each in means}) >= game.ARMS - 1
    paid = [
        phone.send(kind="pull", step=0, arm=int(own.argmax()))["screen"]["paid"][0]
        for phone, own in zip(phones, means, strict=True)
    ]
    assert len(set(paid)) > 55


def test_a_phone_learns_no_mean_and_no_seed_before_the_reveal(room):
    phone = room.join("Otter")
    room.go("game")
    assert set(phone.screen) == {"kind", "board", "moves", "paid", "room", "who", "nameless", "store"}
    phone.play(lambda step: 0)
    assert "table" not in phone.screen and "Place" not in json.dumps(phone.screen)
    room.go("tournament")
    sent = json.dumps(phone.enter("Q"))
    assert room.room.final_seed is None
    assert str(room.room.game_seed) not in sent and str(room.room.practice_seed) not in sent


def test_one_game_each_ranked_by_regret(room):
    phones = [room.join(name) for name in ("Best", "Worst", "Slow")]
    best, worst, _ = (game.own_means(room.room, each) for each in participants.present(room.db, room.room))
    room.go("game")
    for _ in range(2):
        phones[0].play(lambda step: int(best.argmax()))
        phones[1].play(lambda step: int(worst.argmin()))
        phones[2].send(kind="pull", step=0, arm=0)
    room.go("game", "class")
    phones[2].send(kind="pull", step=1, arm=0)
    played = [(len(each.pulls), each.regret) for each in participants.present(room.db, room.room)]
    assert played == [(50, 0), (50, pytest.approx(50 * np.ptp(worst))), (1, None)]
    assert [phone.screen["heading"] for phone in phones[:2]] == ["Place 1 of 2", "Place 2 of 2"]


def test_the_class_is_called_better_or_worse_only_when_it_is():
    result = simulate_experiment(game.experiment(5))
    random = np.random.default_rng(0)
    for size in (5, 30, 200):
        for outcome in result.outcomes:
            same = [compare(random.choice(outcome.regret, size), outcome.regret, 3) for _ in range(400)]
            assert same.count("level") >= 400 * (1 - 0.05 / 3) - 6
    regret = result.outcomes[0].regret
    assert [compare(regret[:30] + shift, regret, 3) for shift in (-40, 40)] == ["beat", "lost"]
    assert compare(np.zeros(4), regret, 3) == "level"


def test_exploring_is_an_untried_arm_or_not_the_best_average():
    assert explored([(0, 1.0), (1, 2.0), (1, -3.0), (1, 0.0), (0, 0.0)]).tolist() == [1, 1, 0, 1, 0]


def test_votes_at_once_all_count_once_and_close_at_the_reveal(room):
    phones = [room.join(f"p{number}") for number in range(200)]
    question, reveal = room.ask()

    def vote(number):
        return phones[number % 200].send(kind="vote", activity=question.activity, choice=number % 2)

    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(vote, range(400)))
    assert not any("answer" in reply["screen"] for reply in replies)
    reveal()
    phones[0].send(kind="vote", activity=question.activity, choice=1)
    assert questions.tally(room.db, question)[:2] == [100, 100]
    assert [phone.screen["mark"] for phone in phones[:2]] == ["wrong", "right"]


@pytest.mark.parametrize("step", STEPS)
def test_every_lesson_step_is_asked_in_the_phones_own_language(room, step):
    phone = room.join("Otter")
    room.go(f"lesson/{step}")
    english, phone.language = phone.screen, "id"
    assert english["question"] != phone.screen["question"]
    assert len(english["choices"]) == len(phone.screen["choices"]) > 1


def test_going_back_reveals_nothing_that_was_skipped(room):
    room.go(f"lesson/{next(iter(STEPS))}")
    assert activities.neighbours(room.db, room.room)[0] == ("game", "playing")


def test_the_final_names_a_typical_winner_that_has_not_won_on_average(room, monkeypatch):
    """UCB1 is given 1 less regret than its rival in every run but one, which costs it the lead."""
    regrets = np.array([[10.0] * 399 + [900], [11.0] * 400, [500.0] * 400])
    monkeypatch.setattr(standings, "_runs", lambda *_: [standings.Runs(row, np.inf) for row in regrets])
    room.go("tournament")
    phone = room.join("Sari")
    phone.enter("Q")
    headline, evidence = final_of(room).sentence()
    assert headline.startswith("No clear winner") and evidence.startswith("UCB1 wins the typical run")


def test_the_final_ranks_what_was_submitted_and_cannot_part_copies(room):
    entries = {"Good": "Q + 1/sqrt(N)", "Copy": "Q+1/sqrt(N)", "Bad": "-Q"}
    phones = {name: room.join(name) for name in entries}
    room.go("tournament")
    for name, score in entries.items():
        phones[name].enter("N")
        phones[name].enter(score)
        phones[name].enter("-N", "practise")
    assert phones["Bad"].enter("__import__('os')")["mistake"]["field"] == "score"
    final = final_of(room)
    places = {final.name(each): (each.place, each.best_place, each.worst_place) for each in final.standings}
    assert places["Good"] == places["Copy"] == (1, 1, 2) and places["Bad"] == (5, 5, 5)
    assert "share the win" in final.sentence().headline
    assert "closed" in phones["Bad"].enter("Q")["error"]
    opened = simulate_experiment(final.entries[0].experiment(room.room, "Good"))
    assert opened.regrets[0].mean == pytest.approx(final.entries[0].regret)
    first_seed = room.room.final_seed
    standings.reopen_entries(room.db, room.room)
    assert final_of(room).standings and room.room.final_seed != first_seed


def test_names_and_formulas_stay_text(room):
    phones = [room.join(name) for name in ("=1+1", "<img src=x>")]
    question, reveal = room.ask()
    for phone in phones:
        phone.send(kind="vote", activity=question.activity, choice=1)
        phone.enter("-N")
    reveal()
    final = final_of(room)
    assert "<img" not in final.ranking() + final.practice_table() + projector.arrivals(EN, ["<img src=x>"])
    for write in downloads.TABLES.values():
        header, *rows = csv.reader(io.StringIO(write(EN, room.db, room.room)))
        assert [row[header.index("nickname")] for row in rows] == ["'=1+1", "<img src=x>"]
    assert "'-N" in downloads.formulas_csv(EN, room.db, room.room)


def test_only_a_baseline_is_tagged_as_one(room):
    room.join("UСB1").enter("Q")  # with a Cyrillic С
    rows = final_of(room).ranking().split("<tr")[2:]
    assert ["ba-room-baseline" in row for row in rows] == ["UСB1" not in row for row in rows]
    assert len(rows) == 3


def test_a_tally_does_not_read_as_one_number():
    wording = questions.Wording("", "", "Which?", ["A", "B"])
    assert "<b>1</b> (33%)" in projector.votes(EN, wording, [[1, 2]], 0)


def test_two_rooms_never_mix(room):
    other = Class(room.db)
    phone, _ = room.join("Otter"), other.join("Otter")
    (question, _), (foreign, _) = room.ask(), other.ask()
    phone.send(kind="vote", activity=question.activity, choice=0)
    assert not any(questions.tally(room.db, foreign))
    rooms.end(room.db, other.room)
    assert phone.screen["chosen"] == 0


def test_a_former_host_can_do_nothing(room):
    stale = room.room
    rooms.hand_over(room.db, stale, "another device")
    activities.go(room.db, stale, activities.Position("game", "class"))
    rooms.end(room.db, stale)
    assert (room.room.activity, room.room.host) == ("lobby", "another device")


VALUES = (
    some.none()
    | some.booleans()
    | some.integers(-2, 2**70)
    | some.text(max_size=5)
    | some.just([1])
    | some.floats()
)
FIELDS = "nickname", "code", "step", "arm", "activity", "choice", "score", "explore", "untried_first"


@given(
    some.sampled_from(["join", "rename", "move", "pull", "vote", "submit", "explore", "other"]),
    some.dictionaries(some.sampled_from(FIELDS), VALUES),
    some.sampled_from(["lobby", "game", "tournament", "finish"]),
    some.booleans(),
)
def test_any_request_gets_a_screen(kind, fields, activity, is_member):
    room = Class(Database())
    phone = room.join("Otter") if is_member else Phone(room)
    room.go(activity)
    assert phone.send(kind=kind, **fields)["screen"]["kind"]
