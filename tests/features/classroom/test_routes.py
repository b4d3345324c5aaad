"""The light page and its socket, as a server has them."""

import json
import re
import secrets
import urllib.request
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bandit_app.features.classroom import access, phone_page
from tests.support.classroom import Class, shared_room
from tests.support.server import ROOT, serving

LOOK = {"id": 1, "device": "0" * 64, "room": "", "language": "en", "action": None}


@pytest.fixture
def room():
    return shared_room()


def socket_at(url):
    return connect(f"{url.replace('http', 'ws', 1)}/join", proxy=None)


def ask(socket, **fields):
    socket.send(json.dumps(LOOK | fields))
    while not (message := json.loads(socket.recv(30))):
        pass
    return message["reply"]


def join(socket, code, nickname):
    action = {"kind": "join", "nickname": nickname}
    return ask(socket, device=secrets.token_hex(32), room=code, action=action)


def page(url, **headers):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, headers=headers)) as response:
        return response.read().decode()


def test_the_linters_check_every_file_of_the_light_page():
    for config, names in (("eslint", phone_page.PAGE_SCRIPTS), ("stylelint", phone_page.PAGE_STYLES)):
        listed = re.findall(r'"(\w+\.(?:js|css))"', (ROOT / f"{config}.config.js").read_text())
        assert sorted(listed) == sorted(names)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "wish", "language"),
    [
        ("", "id-ID,id;q=0.9", "id"),
        ("?lang=en", "id", "en"),
        ("?lang=ID", "en", "id"),
        ("?lang=<", "fr", "en"),
    ],
)
def test_the_page_is_in_the_language_of_the_link_or_the_browser(server, query, wish, language):
    assert f'<html lang="{language}">' in page(f"{server}/join{query}", **{"Accept-Language": wish})


@pytest.mark.slow
def test_a_phone_is_told_when_its_own_room_moves(room):
    with serving(base_path="course") as server, socket_at(server.url) as socket:
        assert "ba-phone" in page(f"{server.url}/join")
        assert join(socket, room.code, "Otter")["screen"]["room"] == room.code
        Class(room.db).go("game")
        with pytest.raises(TimeoutError):
            socket.recv(0.5)
        room.go("game")
        assert socket.recv(30) == "{}"


@pytest.mark.slow
def test_one_sockets_wrong_codes_and_many_keys_keep_nobody_at_its_address_out(server, room):
    with socket_at(server) as guesser, socket_at(server) as filler, ExitStack() as others:
        assert "Too many" in [join(guesser, "AAAAAA", "x") for _ in range(120)][-1]["error"]
        seated = ["error" not in join(filler, room.code, f"f{number}") for number in range(20)]
        assert sum(seated) == access.PLACES_PER_CONNECTION
        for number in range(20):
            assert "error" not in join(others.enter_context(socket_at(server)), room.code, f"p{number}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "sent",
    [
        *("[", "{}", "[" * 10_000, "0" * 30_000, b"\xff"),
        *(json.dumps(LOOK | odd) for odd in ({"id": float("nan")}, {"action": {"kind": []}}, {"device": 1})),
    ],
    ids=lambda sent: repr(sent[:20]),
)
def test_what_no_phone_sends_is_refused_as_such(server, sent):
    with socket_at(server) as socket:
        socket.send(sent)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(30)
        assert closed.value.rcvd.code == 1008


@pytest.mark.slow
def test_odd_values_in_a_request_get_an_answer(server, room):
    with socket_at(server) as socket:
        ask(socket, room=room.code, action={"kind": "join", "nickname": "Otter\ud800"})
        room.go("game")
        reply = ask(socket, room=room.code, action={"kind": "pull", "step": False, "arm": True})
        assert reply["screen"]["moves"] == [1]
        formula = {"kind": "submit", "score": "Q\ud800", "explore": "", "untried_first": True}
        assert ask(socket, room=room.code, action=formula, seen=float("nan"), store=[1])["mistake"]
