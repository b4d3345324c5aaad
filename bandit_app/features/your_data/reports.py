"""Decide and Plan for someone who was not there: as a one-page HTML file, or as text for a terminal."""

from html import escape

from bandit_app.charts.board import board
from bandit_app.exports import page
from bandit_app.exports.text import paragraph
from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.charts.decide import decide_charts
from bandit_app.features.your_data.charts.planner import planner_charts
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.listing import Listing
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.text.verdict import Sentence

MOST_NOTICES = 4


def decide_report(advice: Advice) -> str:
    t, arms = advice.t, advice.arms
    body = [
        page.note(f"{arms.caption()}. {arms.shown_text()}"),
        _notices(arms),
        _table(advice.chances(arms.shown)),
        page.board_html(board(t, decide_charts(advice), caption=arms.caption(), verdict=advice.sentence())),
        '<div class="halves">',
        page.section(
            t("decide.stop.title"),
            _paragraph(advice.stopping()),
            _paragraph(advice.against_control.sentence()),
        ),
        page.section(t("decide.classic.title"), _table(advice.against_control.listing(arms.shown))),
        "</div>",
    ]
    return page.html_page(t, t("decide.report.title"), advice.sentence(), body, "one_page.css")


def plan_report(outlook: Outlook) -> str:
    t, arms = outlook.t, outlook.arms
    seen = " · ".join(f"{arms.name(arm)}: {arms.mean_text(arms.samples.means[arm])}" for arm in arms.shown)
    body = [
        page.note(f"{outlook.caption()} {seen}. {arms.shown_text()}"),
        _notices(arms),
        page.board_html(
            board(t, planner_charts(outlook), caption=outlook.caption(), verdict=outlook.sentence())
        ),
        _table(outlook.strategies()),
        page.note(outlook.settings_text()),
    ]
    return page.html_page(t, t("planner.report_title"), outlook.sentence(), body, "one_page.css")


def _notices(arms: FittedArms) -> str:
    """Reasons to doubt the data come first."""
    t, notices = arms.t, [*arms.fit.warnings, *arms.fit.notes]
    texts = [notice.text(t) for notice in notices[:MOST_NOTICES]]
    if more := len(notices) - len(texts):
        texts.append(t("decide.report.more", count=more))
    return f'<p class="notices">{escape(" ".join(texts))}</p>' if texts else ""


def _table(listing: Listing) -> str:
    return listing.html() + page.note(listing.note)


def _paragraph(sentence: Sentence) -> str:
    return f"<p><strong>{escape(sentence.headline)}</strong> {escape(sentence.evidence)}</p>"


def decide_text(advice: Advice) -> str:
    t, listed = advice.t, advice.listed_arms()
    chances, tests = advice.chances(listed), advice.against_control.listing(listed)
    blocks = [
        paragraph(*advice.sentence()),
        chances.text(),
        paragraph(chances.note),
        paragraph(t("decide.stop.title"), *advice.stopping()),
        paragraph(f"{t('decide.classic.title')}:", *advice.against_control.sentence()),
        tests.text(),
        paragraph(tests.note),
    ]
    return "\n\n".join(blocks)


def plan_text(outlook: Outlook) -> str:
    listing = outlook.strategies()
    notes = paragraph(listing.note, outlook.settings_text())
    return "\n\n".join([paragraph(*outlook.sentence()), listing.text(), notes, paragraph(outlook.caption())])
