import pytest

from bandit_app.server import page_requests


@pytest.mark.parametrize(
    ("base", "path", "is_page"),
    [
        ("", "/lesson", True),
        ("", "/media/1f.csv", False),
        ("/media/arena", "/media/arena/lesson", True),
        ("/media/arena", "/media/arena/media/1f.csv", False),
    ],
)
def test_a_download_is_told_from_a_page_under_any_base_path(monkeypatch, base, path, is_page):
    monkeypatch.setattr(page_requests, "base_path", lambda: base)
    scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"accept", b"text/html")]}
    assert (page_requests.page_request(scope) is not None) == is_page
