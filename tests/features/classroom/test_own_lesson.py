"""A room that teaches a lecturer's lesson. All names are made up."""

import json
import time
from urllib.parse import parse_qsl, urlsplit

import pytest

from bandit_app import links
from bandit_app.features.classroom import activities, downloads, game, preparing, questions, rooms, tournament
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.handout import Handout
from bandit_app.features.lesson.document import read_lesson
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.shared import scheduler
from bandit_core import simulate as simulate_experiment
from tests.support.apps import experiment
from tests.support.classroom import Class, simulate

EN = Texts()
DUEL = experiment("uniform", "ucb1", means=[0, 2])
CHOICE = {"kind": "choice", "choices": ["$x^2$", "<b>y</b>"]}
LESSON = read_lesson(
    {
        "title": "Week 3",
        "steps": [
            {"activity": "game", "bandit": {"rewards": "bernoulli", "arms": 9}},
            {
                "title": "Duel",
                "experiment": DUEL.to_dict(),
                "question": {"kind": "winner"},
                "explanation": "first secret",
            },
            {"title": "Quiz", "question": CHOICE | {"answer": 1}, "explanation": "second secret"},
            {"title": "Poll", "question": CHOICE},
            {"title": "Only a title"},
            {"activity": "tournament", "bandit": {"means": [0, 0, 0]}},
        ],
    }
)


@pytest.fixture
def room():
    return Class(Database(), lesson=LESSON)


def reveal(room):
    """As the host's page does on the slide after the question."""
    activities.move(room.db, room.room, 1)
    asked = activities.step_of(room.db, room.room, room.room.activity).experiment(EN)
    activities.reveal(room.db, current(room), asked and simulate_experiment(asked))


def current(room):
    return questions.find(room.db, room.room, room.room.activity)


def vote(room, phone, choice):
    return phone.send(kind="vote", activity=room.room.activity, choice=choice)["screen"]


def handout(room):
    return Handout(EN, room.db, room.room, "http://127.0.0.1/", simulate).page()


def test_each_step_has_only_the_slides_that_it_can_fill(room):
    order = activities.in_order(room.db, room.room)
    assert order == ["lobby", "game", *(f"lesson/{n}" for n in range(2, 6)), "tournament", "finish"]
    assert [len(activities.slides_of(room.db, room.room, each)) for each in order[2:6]] == [3, 3, 2, 1]
    activities.move(room.db, room.room, 100)
    assert room.room.activity == "finish"


def test_a_phone_is_sent_nothing_before_its_time(room):
    phone = room.join("Otter")
    for step in ("lesson/2", "lesson/3"):
        room.go(step)
        sent = json.dumps([vote(room, phone, 1), phone.send(kind="explore")])
        assert not any(word in sent for word in ("secret", '"answer"', "address", "finding"))
        reveal(room)
        assert phone.screen["mark"] == "right"
    assert phone.screen["explanation"]["plain"] == "second secret"
    room.go("lesson/2", "votes")
    query = dict(parse_qsl(urlsplit(phone.send(kind="explore")["address"]).query))
    assert [step["title"] for step in links.unpack(query["lesson"])["steps"]] == ["Duel"]


def test_a_poll_has_no_wrong_answer_and_a_text_has_no_vote(room):
    phone = room.join("Otter")
    room.go("lesson/4")
    assert vote(room, phone, 0)["html"]["choices"][1] == "&lt;b&gt;y&lt;/b&gt;"
    reveal(room)
    assert "mark" not in phone.screen and questions.record(room.db, room.person(1)) == (0, 0)
    assert downloads.votes_csv(EN, room.db, room.room).splitlines()[1].endswith("x^2,")
    room.go("lesson/5")
    assert (vote(room, phone, 0)["kind"], phone.screen["chosen"]) == ("text", None)


@pytest.mark.parametrize(
    ("place", "resumed"),
    [
        (("lobby", None), "game"),
        (("lesson/2", "question"), "lesson/2"),
        (("lesson/2", "answer"), "lesson/3"),
        (("finish", None), "finish"),
    ],
)
def test_a_question_in_class_keeps_the_place_in_the_lesson(room, place, resumed):
    room.go(*place)
    for _ in range(2):
        room.go(activities.ask_about(room.db, room.room, DUEL))
    assert room.room.activity == "asked/1" and "UCB1, c = 2" in current(room).wording(EN).choices
    activities.move(room.db, room.room, 2)
    room.go(activities.ask(room.db, room.room, {"question": CHOICE}))
    activities.move(room.db, room.room, 2)
    assert room.room.activity == resumed


def test_a_second_vote_stands_beside_the_first(room):
    phones = [room.join(name) for name in ("Otter", "Heron")]
    room.go("lesson/3")
    with pytest.raises(UserError, match="Nobody"):
        activities.vote_again(room.db, room.room)
    for phone in phones:
        vote(room, phone, 0)
    activities.vote_again(room.db, room.room)
    assert phones[0].screen["chosen"] is None and phones[0].screen["second_vote"]
    vote(room, phones[0], 1)
    activities.vote_again(room.db, room.room)
    reveal(room)
    assert questions.tallies(room.db, current(room)) == [[2, 0], [0, 1]]
    assert downloads.votes_csv(EN, room.db, room.room).count("lesson/3/first") == 2
    assert "First vote" in handout(room) and "2 (100%)" in handout(room)


def test_the_game_and_the_tournament_play_the_lessons_bandits(room):
    phones = [room.join(name) for name in ("Otter", "Heron")]
    room.go("game")
    assert len(phones[0].screen["board"]["arms"]) == 9
    phones[0].play(lambda step: 8)
    assert {paid for _, paid in room.person(1).pulls} <= {0, 1}
    assert sorted(game.own_means(room.room, room.person(1))) == sorted(
        game.own_means(room.room, room.person(2))
    )
    room.go("game", "class")
    assert len(phones[0].screen["table"]) == 10
    room.go("tournament")
    phones[0].enter("-Q")
    assert tournament.entries(room.db, room.room)[0].practice == 0  # all of its arms are equal
    room.go("tournament", "ranking")
    room.update_standings()
    assert "Player 1" in handout(room) and "Otter" not in handout(room)


def test_the_page_for_the_class_holds_what_was_revealed_and_no_more(room):
    phone = room.join("Otter")
    room.go("lesson/2")
    vote(room, phone, 1)
    reveal(room)
    room.go("lesson/3")
    page = handout(room)
    shown = "Week 3", "UCB1, c = 2 ✓", "1 (100%)", "UCB1 wins.", "first secret", "Only a title", "<msup>"
    assert all(part in page for part in shown)
    assert '<div class="ba-board' in page and 'href="http://127.0.0.1/lesson?lesson=1.' in page
    assert "second secret" not in page and "<b>y</b>" not in page and "y&lt;/b&gt; ✓" not in page


def test_the_lesson_can_change_until_it_has_begun():
    room = Class(Database())
    room.join("Otter")
    rooms.change_lesson(room.db, room.room, LESSON)
    room.go("lesson/2")
    with pytest.raises(UserError, match="has begun"):
        rooms.change_lesson(room.db, room.room, read_lesson({"steps": [{"title": "x"}]}))
    assert room.room.lesson.document == LESSON.document


@pytest.mark.slow
def test_starting_a_room_simulates_the_steps_ahead(room):
    pieces = [piece for batch in preparing.work_ahead(room.db, room.room) for piece in batch]
    assert len(pieces) == len(game.STRATEGIES) + len(DUEL.strategies) and scheduler().new_seconds(pieces)
    preparing.prepare(room.db, room.room)
    deadline = time.monotonic() + 60
    while scheduler().new_seconds(pieces):
        assert time.monotonic() < deadline
        time.sleep(0.05)
