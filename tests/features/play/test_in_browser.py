import pytest
from playwright.sync_api import expect

from bandit_app.experiments import presets
from bandit_app.features.play.game import Game
from bandit_app.text.i18n import Texts
from tests.support.browser import PHONE, scrolls_sideways, settle

pytestmark = pytest.mark.browser
PATIENT = {"timeout": 60_000}
MOVES = [0, 9, 4, 4, 2, 7, 4, 4, 4, 4]


def expect_left(page, pulls):
    expect(page.locator(".ba-play-left b")).to_have_text(str(pulls), **PATIENT)
    expect(page.locator(".ba-play-arms")).to_be_visible(**PATIENT)


def tap(page, moves):
    for arm in moves:
        page.locator(".ba-play-arms button").nth(arm).tap()


def test_a_game_by_thumb(server, visit):
    game = Game.of(presets.DEFAULT, 3, 10)
    paid = game.rewards[range(10), MOVES]
    page = visit(f"{server}/play?game=3&pulls=10", PHONE, has_touch=True, is_mobile=True)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    expect_left(page, 10)
    for button in page.locator(".ba-play-arms button").all():
        expect(button).to_be_in_viewport(ratio=1)
        assert button.bounding_box()["height"] >= 44
    tap(page, MOVES[:2])
    page.reload()
    expect_left(page, 8)
    settle(page)

    before = len(sent)
    tap(page, MOVES[2:6])
    expect(page.locator(".ba-play-total b")).to_have_text(Texts().number(paid[:6].sum(), 2))
    assert len(sent) == before > 0
    expect(page.get_by_text("True mean")).to_have_count(0)

    classmate = visit(page.url, PHONE, has_touch=True, is_mobile=True)
    expect_left(classmate, 10)
    tap(classmate, MOVES[:1])
    expect(classmate.locator(".ba-play-total b")).to_have_text(Texts().number(paid[0], 2))
    classmate.close()

    page.get_by_role("radio", name="ID").tap()
    expect(page.get_by_text("Sisa tarikan")).to_be_visible(**PATIENT)
    expect_left(page, 4)
    tap(page, MOVES[6:])
    score, total = page.locator(".ba-play-you"), Texts("id").number(paid.sum(), 2)
    expect(score).to_have_text(total, **PATIENT)
    expect(page.get_by_text(f"Lengan {game.means[0].argmax() + 1} ★")).to_be_visible()
    settle(page)
    assert not scrolls_sideways(page)
    page.reload()
    expect(score).to_have_text(total, **PATIENT)

    page.get_by_role("button", name="Ulangi permainan ini").tap()
    expect_left(page, 10)
    expect(score).to_have_count(0, **PATIENT)
    tap(page, MOVES)
    expect(page.get_by_text("Anda sudah melihat")).to_be_visible(**PATIENT)

    page.get_by_role("button", name="Permainan baru").tap()
    expect_left(page, 10)
    tap(page, [0])
    following = Game.of(presets.DEFAULT, 4, 10).rewards[0, 0]
    expect(page.locator(".ba-play-total b")).to_have_text(Texts("id").number(following, 2))


def test_two_tabs_share_a_saved_game_and_its_truth_stays_seen_at_another_length(server, visit):
    first = visit(f"{server}/play?game=3&pulls=10", has_touch=True)
    saved = [[Game.of(presets.DEFAULT, 3, 10).identity, {"moves": MOVES[:6], "again": False}]]
    first.evaluate("games => localStorage.setItem('bandit-arena-games', JSON.stringify(games))", saved)
    second = first.context.new_page()
    second.goto(first.url)
    expect_left(second, 4)
    for left, tab in zip((3, 2, 1), (first, second, first), strict=True):
        tap(tab, [4])
        expect_left(first, left)
        expect_left(second, left)
    tap(second, [4])
    total = Texts().number(Game.of(presets.DEFAULT, 3, 10).rewards[range(10), MOVES[:6] + [4] * 4].sum(), 2)
    for tab in (first, second):
        expect(tab.locator(".ba-play-you")).to_have_text(total, **PATIENT)

    second.goto(f"{server}/play?game=3&pulls=2")
    expect_left(second, 2)
    tap(second, [4, 4])
    expect(second.get_by_text("You had seen the truth")).to_be_visible(**PATIENT)
    first.reload()
    expect(first.locator(".ba-play-you")).to_have_text(total, **PATIENT)
    expect(first.get_by_text("You had seen the truth")).to_have_count(0)
