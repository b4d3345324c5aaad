"""Browser tests share profiles, and must not see each other."""

import pytest

from tests.support.profiles import Profiles

pytestmark = pytest.mark.browser

LEAVE_TRACES = "document.cookie = 'left=1; max-age=99'; localStorage.a = sessionStorage.a = 1"
TRACES = """[document.cookie.includes('left=1'), localStorage.length, sessionStorage.length,
    history.length, navigator.onLine]"""


def test_a_profile_is_lent_to_one_visitor_at_a_time_and_comes_back_as_new(chromium, server):
    profiles, seen = Profiles(chromium), []
    for _ in range(3):
        with profiles.lend(True, False, {}) as context:
            page = context.new_page()
            page.goto(f"{server}/_stcore/health")
            seen.append((context, len(context.pages), page.evaluate(TRACES)))
            page.evaluate(LEAVE_TRACES)
            context.set_offline(True)
    assert seen == [(context, 2, [False, 0, 0, 2, True])] * 3
    with profiles.lend(True, True, {}) as cold:
        assert cold is not context
    with profiles.lend(True, False, {}) as one, profiles.lend(True, False, {}) as other:
        assert one is not other
    context.close()
    cold.close()
