"""Every browser test runs without the newer built-ins. These cover the edges of that."""

import pytest
import urllib3
from playwright.sync_api import expect

from bandit_app.assets import web_file
from bandit_app.text.i18n import Texts
from tests.support.browser import PHONE, settle

pytestmark = pytest.mark.browser

# Notes every pattern that the page builds with the v flag.
NOTE_PATTERNS = """window.patterns = new Set();
const note = (given) => (given[1]?.includes('v') && patterns.add(given[0]), given);
window.RegExp = new Proxy(RegExp, {
    apply: (Native, _, given) => Native(...note(given)),
    construct: (Native, given) => new Native(...note(given)),
});"""
MATCHES = """(patterns) => {
    const letters = Array.from({ length: 0x3000 }, (_, code) => String.fromCodePoint(code)).join('');
    const text = `${letters} it's HTTPServer2 a[0]=b%2Fc&d[]=e --x`;
    return patterns.map((pattern) => text.replace(RegExp(pattern, 'gv'), '|'));
}"""


def test_without_the_polyfills_the_oldest_browser_stays_blank(server, visit):
    page, errors = visit("about:blank", settled=False).context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.route(f"{server}/", lambda route: route.fulfill(response=route.fetch(headers={"Accept": "*/*"})))
    page.goto(server)
    assert errors and page.locator("body").inner_text() == ""


def test_streamlits_patterns_match_the_same_without_the_v_flag(server, visit):
    recent, oldest = visit("about:blank", settled=False, oldest=False), visit("about:blank", settled=False)
    recent.add_init_script(NOTE_PATTERNS)
    recent.goto(f"{server}/lesson?lang=id")
    settle(recent)
    patterns = recent.evaluate("[...patterns]")
    assert patterns
    patterns += [r"[[\p{Diacritic}--\p{ASCII}]--\u{338}]", r"[\p{Dash_Punctuation}--\-]"]  # for anchors
    oldest.add_script_tag(content=web_file("polyfills.js"))
    assert oldest.evaluate(MATCHES, patterns) == recent.evaluate(MATCHES, patterns)


@pytest.mark.parametrize(
    ("query", "locale", "language"), [("", "id-ID", "id"), ("?lang=en", "id-ID", "en"), ("", "fr", "en")]
)
def test_an_older_browser_gets_one_line(server, visit, query, locale, language):
    page = visit("about:blank", PHONE, settled=False, locale=locale)
    page.add_init_script("delete window.DecompressionStream")
    page.goto(f"{server}/lesson{query}", wait_until="commit")
    expect(page.locator("body")).to_have_text(Texts(language)("server.too_old"))


def test_a_page_kept_from_an_earlier_release_is_replaced(server):
    kept = urllib3.request("GET", server).headers
    headers = {"Accept": "text/html", "If-None-Match": kept["ETag"], "Accept-Encoding": "gzip"}
    assert web_file("polyfills.js") in urllib3.request("GET", server, headers=headers).data.decode()
