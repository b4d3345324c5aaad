"""Only 127.0.0.1 is ever bound here: other hosts are tried against mocks."""

import errno
import socket
import webbrowser
from unittest.mock import MagicMock

import pytest

from bandit_app.cli import arguments, launch
from bandit_app.text.i18n import Texts, UserError
from tests.support.command import COMMAND, bandit_arena, eventually, refusal
from tests.support.server import free_port, serving

pytestmark = pytest.mark.slow

t = Texts()


@pytest.fixture
def network(monkeypatch):
    """Stands in for the launcher's ``socket`` module. ``probe`` is any socket that it opens."""
    mock = MagicMock()
    mock.probe = mock.socket.return_value.__enter__.return_value
    mock.probe.getsockname.return_value = "192.168.1.20", 5000
    mock.gethostbyname_ex.return_value = "laptop", [], ["127.0.1.1", "10.42.0.1", "192.168.1.20"]
    monkeypatch.setattr(launch, "socket", mock)
    return mock


def options(*given):
    return arguments.parser(t).parse_args(given)


def test_it_starts_on_loopback_without_a_prompt(tmp_path):
    port, log = free_port(), tmp_path / "log"
    command = [*COMMAND, "--port", str(port), "--no-browser"]
    with log.open("wb") as file, serving(command=command, port=port, log=file, env={"HOME": str(tmp_path)}):
        eventually(lambda: "Ctrl+C" in log.read_text())
    assert f"running at http://127.0.0.1:{port}\nOnly this computer" in log.read_text()
    assert "statistics" not in log.read_text()


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert refusal(bandit_arena("--port", port, "--no-browser")).startswith(f"Port {port} is in use.")


def test_a_bad_plugin_or_setting_stops_the_start(tmp_path):
    (tmp_path / "typo.py").write_text("import numpy\nnp.zeros(1)\n")
    start = "--no-browser", "--port", free_port()
    assert "is not defined (typo.py:2)" in refusal(bandit_arena(*start, "--plugin", tmp_path / "typo.py"))
    assert "BANDIT_ARENA_BUDGET" in refusal(bandit_arena(*start, env={"BANDIT_ARENA_BUDGET": "much"}))
    assert "up to 1,000,000,000" in refusal(bandit_arena(*start, env={"BANDIT_ARENA_CACHE_MB": "1e308"}))


@pytest.mark.parametrize("port", ["0", "65536", "http"])
def test_a_bad_port_is_refused(port, capsys):
    with pytest.raises(SystemExit, match="2"):
        options("--port", port)
    assert "not a whole number from 1 to 65,535" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("host", "problem", "message"),
    [
        ("lapptop", socket.gaierror(), "not an address of this computer"),
        ("10.0.0.9", OSError(errno.EADDRNOTAVAIL, ""), "not an address of this computer"),
        ("", None, "not an address of this computer"),
        ("127.0.0.1", PermissionError(), "may not listen on port 80"),
    ],
)
def test_a_bad_address_is_explained(network, host, problem, message):
    network.probe.bind.side_effect = problem
    with pytest.raises(UserError, match=message):
        launch.check_address(host, 80)


def test_a_wildcard_host_prints_the_rooms_addresses_and_opens_one(network, monkeypatch, capsys):
    monkeypatch.setattr(webbrowser, "open", opened := MagicMock())
    launch._announce(t, options("--host", "0.0.0.0"))
    assert capsys.readouterr().out.splitlines()[:3] == [
        "Bandit Arena is running at http://127.0.0.1:8501",
        "Others on your network can open http://192.168.1.20:8501",
        "Others on your network can open http://10.42.0.1:8501",
    ]
    launch._announce(t, options("--host", "0.0.0.0", "--no-browser"))
    opened.assert_called_once_with("http://192.168.1.20:8501")


def test_a_wildcard_host_without_a_network_says_so(network):
    network.probe.connect.side_effect = network.gethostbyname_ex.side_effect = OSError
    url, lines = launch.welcome(t, "::", 8501)
    assert url == "http://[::1]:8501"
    assert lines[1].startswith("No network address was found.")
