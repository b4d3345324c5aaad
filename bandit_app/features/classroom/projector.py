"""The projector's own pictures, as HTML for ``web/room_host.css``. Every text in them is escaped.

A wording brings its own HTML, which the lesson's ``Rich`` has made safe.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

from bandit_app import sharing
from bandit_app.features.classroom.access import spaced
from bandit_app.features.classroom.questions import Wording
from bandit_app.features.classroom.rooms import Room
from bandit_app.text.i18n import Texts

SHOWN_NAMES = 120  # the latest arrivals; more could not be read


def _box(name: str, *content: str, style: str = "") -> str:
    return f'<div class="ba-room-{name}" style="{style}">{"".join(content)}</div>'


def _literal(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"


def _text(name: str, text: str) -> str:
    return _box(name, _literal(text))


def big_code(code: str) -> str:
    return _text("code", spaced(code))


def _join_address(site: str) -> str:
    return f"{site.removeprefix('http://').removeprefix('https://')}join"


def qr_code(t: Texts, site: str, code: str) -> str:
    picture = sharing.qr_code(sharing.share_link(site, "join", {"room": code}))
    return f'<img class="ba-qr ba-room-qr" alt="{escape(t("host.lobby.qr"))}" src="{picture}">'


def invitation(t: Texts, site: str, code: str) -> str:
    typed = _text("lead", t("host.lobby.open")), _text("address", _join_address(site)), big_code(code)
    return _box("invitation", qr_code(t, site, code), *typed)


def reminder(t: Texts, site: str, room: Room, present: int) -> str:
    """For late arrivals, on every slide."""
    how = t("host.locked") if room.locked else _join_address(site)
    lines = _box("small", _text("how", how), _text("present", t("host.present", count=present)))
    return _box("reminder", lines, "" if room.locked else _text("small-code", spaced(room.code)))


def arrivals(t: Texts, names: Sequence[str]) -> str:
    """The latest first, in type that shrinks as the room fills."""
    size = min(1.6, max(0.85, 7 / max(len(names), 1) ** 0.5))
    shown = (_text("name", name) for name in names[: -SHOWN_NAMES - 1 : -1])
    heading = _text("arrived", t("host.lobby.joined", count=len(names)) if names else t("host.lobby.nobody"))
    return heading + _box("names", *shown, style=f"font-size:{size:.2f}rem")


def counter(t: Texts, done: int, everyone: int, label: str) -> str:
    numbers = f"<b>{t.number(done)}</b> / {t.number(everyone)} <span>{escape(label)}</span>"
    return _box(
        "counter", _box("count", numbers), _box("bar", style=f"--share:{done / max(everyone, 1):.1%}")
    )


def progress_dots(shares: Sequence[float]) -> str:
    """A dot per participant, which fills as they play. They are sorted, so that none points at a person."""
    size = min(4.0, 19 / max(len(shares), 1) ** 0.5)
    dots = (f'<i style="--share:{share:.0%}"></i>' for share in sorted(shares, reverse=True))
    return _box("dots", *dots, style=f"--size:{size:.2f}rem")


def _choice(position: int, html: str) -> str:
    return _text("letter", ascii_uppercase[position]) + _box("option", f"<bdi>{html}</bdi>")


def _rows_style(rows: int) -> str:
    columns = 1 if rows <= 6 else 2
    return f"--rows:{-(-rows // columns)};--columns:{columns}"


def question(wording: Wording) -> str:
    """A step that asks nothing is its heading and its text."""
    idea, asked, choices = wording.marked
    if not choices:
        return _box("question", asked) + _box("idea ba-room-text", idea)
    rows = (_box("choice", _choice(*each)) for each in enumerate(choices))
    return (
        _box("idea", idea) + _box("question", asked) + _box("choices", *rows, style=_rows_style(len(choices)))
    )


def votes(t: Texts, wording: Wording, tallies: Sequence[Sequence[int]], answer: int) -> str:
    """With two ``tallies``, the first vote stands beside the second."""

    def counted(position: int, tally: Sequence[int]) -> str:
        share = tally[position] / max(sum(tally), 1)
        figures = f"<b>{t.number(tally[position])}</b> ({t.percent(share)})"
        return _box("bar", style=f"--share:{share:.1%}") + _box("tally", figures)

    _, asked, choices = wording.marked
    rows = (
        _box(
            "vote ba-room-right" if position == answer else "vote",
            _choice(position, f"{choice} ✓" if position == answer else choice),
            *(counted(position, tally) for tally in tallies),
        )
        for position, choice in enumerate(choices)
    )
    if len(tallies) == 1:
        return _box("question", asked) + _box("votes", *rows, style=_rows_style(len(choices)))
    names = (_text("round", t(f"room.vote.{vote}")) for vote in ("first", "second"))
    heading = _box("vote ba-room-rounds", _box("letter"), _box("option"), *names)
    return _box("question", asked) + _box(
        "votes", heading, *rows, style=f"--rows:{len(choices) + 1};--columns:1"
    )


def glossary(meanings: Mapping[str, str]) -> str:
    return _box(
        "glossary", *(_text("symbol", name) + _text("meaning", text) for name, text in meanings.items())
    )


def baseline_tag(t: Texts) -> str:
    """It stands before a strategy's name where people are listed too. No nickname can look like it."""
    return f'<span class="ba-room-baseline">{escape(t("room.baseline"))}</span>'


class Leader(NamedTuple):
    place: str
    name: str
    score: str
    tag: str = ""  # HTML


def leaders(title: str, rows: Iterable[Leader], note: str = "") -> str:
    lines = (
        _box(
            "line",
            _text("place", row.place),
            _box("leader", row.tag, _literal(row.name)),
            _text("score", row.score),
        )
        for row in rows
    )
    return _box("leaders", _text("title", title), *lines, _text("note", note))
