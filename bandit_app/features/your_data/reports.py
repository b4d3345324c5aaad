"""Decide and Plan for someone who was not there: as a one-page HTML file, or as text for a terminal."""

from collections.abc import Callable
from html import escape

from bandit_app.charts.board import board
from bandit_app.exports import page
from bandit_app.exports.text import paragraph
from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.charts.decide import decide_charts
from bandit_app.features.your_data.charts.planner import planner_charts
from bandit_app.features.your_data.charts.segments import segment_charts
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.features.your_data.listing import Listing
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.tables import Doubt
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import Sentence

MOST_NOTES = 4
NAME_WIDTH, NARROW_NAME_WIDTH = 30, 16  # in a table across the page, and in one beside a text

Explain = Callable[[Texts, Doubt], str]  # a doubt's message, with how its reader can answer it


def decide_report(advice: Advice) -> str:
    t, arms, against, segmented = advice.t, advice.arms, advice.against_control, advice.segmented
    caption, verdict = arms.caption(), advice.sentence()
    body = [
        page.note(f"{arms.fit.sentence(t)} {caption}. {arms.shown_text()}".strip()),
        _notices(arms),
        _table(advice.chances(arms.shown)),
        page.board_html(board(t, decide_charts(advice), caption=caption, verdict=verdict)),
    ]
    if not arms.fit.doubts:
        body += [
            '<div class="halves">',
            page.section(
                t("decide.stop.title"),
                _paragraph(advice.stopping()),
                _paragraph(Sentence(against.sentence().headline, "")),
            ),
            page.section(t("decide.classic.title"), _table(against.listing(arms.shown), NARROW_NAME_WIDTH)),
            "</div>",
        ]
    if segmented.shown and not arms.fit.doubts:
        picture = page.board_html(
            board(t, segment_charts(segmented), caption=caption), "tall" * (len(segmented.shown) > 3)
        )
        parts = _paragraph(segmented.sentence()), picture, _table(segmented.listing(arms.shown))
        body.append(page.section(t("decide.segments.title"), *parts))
    return page.html_page(t, t("decide.report.title"), verdict, body, "one_page.css")


def plan_report(outlook: Outlook) -> str:
    t, arms, caption, verdict = outlook.t, outlook.arms, outlook.caption(), outlook.sentence()
    seen = " · ".join(f"{arms.name(arm)}: {arms.mean_text(arms.samples.means[arm])}" for arm in arms.shown)
    body = [
        page.note(f"{arms.fit.sentence(t)} {caption} {seen}. {arms.shown_text()}".strip()),
        _notices(arms),
    ]
    if not arms.fit.doubts:
        body += [
            page.board_html(board(t, planner_charts(outlook), caption=caption, verdict=verdict)),
            _table(outlook.strategies()),
            page.note(outlook.settings_text()),
        ]
    return page.html_page(t, t("planner.report_title"), verdict, body, "one_page.css")


def _notices(arms: FittedArms) -> str:
    """Every reason to doubt the data, then the first notes."""
    t, fit = arms.t, arms.fit
    later_doubts = (doubt.message for doubt in fit.doubts[1:])  # the first is the headline
    texts = [notice.text(t) for notice in (*later_doubts, *fit.warnings, *fit.notes[:MOST_NOTES])]
    if fit.notes[MOST_NOTES:]:
        texts.append(t("decide.report.more", count=len(fit.notes) - MOST_NOTES))
    return f'<p class="notices">{escape(" ".join(texts))}</p>' if texts else ""


def _table(listing: Listing, name_width: int = NAME_WIDTH) -> str:
    return listing.shortened(name_width).html() + page.note(listing.note)


def _paragraph(sentence: Sentence) -> str:
    return f"<p><strong>{escape(sentence.headline)}</strong> {escape(sentence.evidence)}</p>"


def _as_text(listing: Listing) -> list[str]:
    return [listing.text(), paragraph(listing.note)]


def _message(t: Texts, doubt: Doubt) -> str:
    return doubt.message.text(t)


def _opening(arms: FittedArms, verdict: Sentence, explain: Explain) -> list[str]:
    t, fit = arms.t, arms.fit
    said = (
        [t("doubts.headline"), *(explain(t, doubt) for doubt in fit.doubts)]
        if fit.doubts
        else [" ".join(verdict)]
    )
    return [paragraph(text) for text in (fit.sentence(t), *said)]


def decide_text(advice: Advice, explain: Explain = _message) -> str:
    t, arms, listed, segmented = advice.t, advice.arms, advice.listed_arms(), advice.segmented
    blocks = [*_opening(arms, advice.sentence(), explain), *_as_text(advice.chances(listed))]
    if not arms.fit.doubts:
        blocks += [
            paragraph(t("decide.stop.title"), *advice.stopping()),
            paragraph(f"{t('decide.classic.title')}:", *advice.against_control.sentence()),
            *_as_text(advice.against_control.listing(listed)),
        ]
    if segmented.shown and not arms.fit.doubts:
        leaders = (f"{segmented.label(each)}: {segmented.leader_text(each)}." for each in segmented.shown)
        blocks += [paragraph(*segmented.sentence(), *leaders), *_as_text(segmented.listing(arms.shown))]
    return "\n\n".join(filter(None, [*blocks, paragraph(arms.caption())]))


def plan_text(outlook: Outlook, explain: Explain = _message) -> str:
    blocks = _opening(outlook.arms, outlook.sentence(), explain)
    if not outlook.arms.fit.doubts:
        listing = outlook.strategies()
        blocks += [listing.text(), paragraph(listing.note, outlook.settings_text())]
    return "\n\n".join(filter(None, [*blocks, paragraph(outlook.caption())]))
