from tests.support.server import ROOT


def test_no_test_types_without_keys():
    """Playwright's fill passes a field that refuses every key. ``type_in`` presses them."""
    filling = ".fill" + "("
    assert [path.name for path in (ROOT / "tests").rglob("*.py") if filling in path.read_text("utf-8")] == []
