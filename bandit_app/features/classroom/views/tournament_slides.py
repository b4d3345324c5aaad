"""The projector's slides for the tournament: entries, the ranking, and practice against the final."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app.features.classroom import participants, projector, shared, standings, tournament
from bandit_app.features.classroom.final_results import Final
from bandit_app.features.classroom.views.hosting import Hosting, live_html
from bandit_app.text import names
from bandit_app.text.formulas import name_meanings
from bandit_app.text.i18n import UserError
from bandit_app.text.verdict import Sentence
from bandit_app.ui import results, session, widgets
from bandit_app.ui.components import charts
from bandit_app.work.budget import QUICK_SECONDS
from bandit_app.work.pieces import Simulation
from bandit_core.engine.outcome import Outcome

SHOWN_IN_PRACTICE = 5
BATCHES_AT_ONCE = 4


def update_standings(hosting: Hosting) -> None:
    """On any slide, since a person can be removed or brought back on any."""
    progress = st.empty()
    try:
        if standings.are_due(hosting.db, hosting.room):
            bar = progress.container(key="room-running").empty()
            standings.rank(hosting.db, hosting.room, partial(_simulate, hosting, bar))
    except UserError as error:  # the slide is drawn all the same, with its downloads
        with progress.container():
            widgets.show_error(error)
            st.button(hosting.t("host.try_again"), "room-rank-again", type="primary")
    else:
        progress.empty()


def tournament_slide(hosting: Hosting) -> None:
    t, db, room = hosting.t, hosting.db, hosting.room
    if room.slide == "entries" or not (ranked := tournament.standings(db, room)):
        _entries(hosting)
        return
    final = Final(t, ranked, hosting.names())
    if not final.entries:
        results.headline(Sentence(t("host.final.no_entries"), t("host.final.go_back")))
    elif room.slide == "ranking":
        _ranking(hosting, final)
    else:
        _practice(hosting, final)


def _entries(hosting: Hosting) -> None:
    t, closed = hosting.t, hosting.room.final_seed is not None
    sizes = {"arms": tournament.bandit_of(hosting.room).arms, "steps": tournament.STEPS}
    own = hosting.room.lesson.bandit_of("tournament")
    seeds = {"practice": tournament.PRACTICE_RUNS, "final": tournament.FINAL_RUNS}
    world = names.world_text(t, tournament.practice_experiment(hosting.room, *tournament.BASELINES))
    rules = (
        t("host.entries.own_rules", world=world, **seeds)
        if own
        else t("host.entries.rules", **seeds, **sizes)
    )
    results.headline(Sentence(t("room.entries_closed" if closed else "host.entries.task"), rules))
    symbols, field = st.columns(2, gap="large")
    symbols.html(projector.glossary(name_meanings(t)))
    symbols.markdown(t("host.entries.example"))
    with field:
        live_html(partial(_field, hosting))
    if closed:
        reopen = hosting.action(standings.reopen_entries)
        symbols.button(
            t("host.entries.reopen"), "room-reopen", help=t("host.entries.reopen_help"), on_click=reopen
        )
    elif hosting.room.last_final_seed is not None:
        bring_back = hosting.action(standings.bring_back)
        symbols.button(
            t("host.entries.bring_back"), "room-last-final", icon=":material/undo:", on_click=bring_back
        )


def _field(hosting: Hosting) -> str:
    """Scores, but no formulas yet, or they would be copied."""
    t, db, room = hosting.t, hosting.db, hosting.room
    entries, people = tournament.entries(db, room), hosting.names()
    scores = [
        (entry.practice, people.get(entry.participant, ""), "") for entry in entries[:SHOWN_IN_PRACTICE]
    ]
    for baseline, regret in tournament.practice_baselines(db, room):
        scores.append((regret, names.title(t, baseline), projector.baseline_tag(t)))
    rows = [projector.Leader("", name, t.number(regret, 1), tag) for regret, name, tag in sorted(scores)]
    submitted = projector.counter(t, len(entries), participants.count(db, room), t("host.entries.submitted"))
    return submitted + (projector.leaders(t("host.entries.practice"), rows) if rows else "")


def _simulate(hosting: Hosting, bar: DeltaGenerator, pieces: Sequence[Simulation]) -> list[Outcome]:
    """In batches for the quick workers, where no visitor's long study can hold the room up."""
    t, outcomes = hosting.t, list[Outcome]()
    batches = list(tournament.batches(pieces, QUICK_SECONDS))
    for first in range(0, len(batches), BATCHES_AT_ONCE):
        share = len(outcomes) / len(pieces)
        bar.progress(share, t("host.final.running", runs=tournament.FINAL_RUNS, share=t.percent(share)))
        outcomes += shared.simulate(hosting.room.code, *batches[first : first + BATCHES_AT_ONCE])
    return outcomes


def _ranking(hosting: Hosting, final: Final) -> None:
    t = hosting.t
    results.headline(final.sentence())
    st.html(final.ranking())
    _open_entry(hosting, final)
    st.caption(t("host.final.note"))
    everyone = st.expander(t("host.final.all", count=len(final.entries)), key="room-all", on_change="rerun")
    if everyone.open:
        everyone.html(final.ranking(whole=True))


def _open_entry(hosting: Hosting, final: Final) -> None:
    t, entries = hosting.t, {entry.participant: entry for entry in final.entries}
    labels = {who: f"{entry.place}. {final.name(entry)}" for who, entry in entries.items()}
    with st.container(key="room-open-entry", horizontal=True, vertical_alignment="center"):
        who = st.selectbox(
            t("room.column.entry"), list(entries), 0, labels.__getitem__, label_visibility="collapsed"
        )
        experiment = entries[who].experiment(hosting.room, final.name(entries[who]))
        for page in (session.HOME, "replay"):
            st.button(
                t(f"host.final.open.{page}"),
                f"room-{page}",
                on_click=partial(session.open_page, page, experiment, way_back=page == "replay"),
            )


def _practice(hosting: Hosting, final: Final) -> None:
    results.headline(sentence := final.practice_sentence())
    chart, table = st.columns([5, 4], gap="large")
    with chart:
        caption = names.world_text(
            hosting.t, tournament.final_experiment(hosting.room, *tournament.BASELINES)
        )
        charts([final.practice_chart()], "room-charts", final.styles, caption=caption, verdict=sentence)
    table.html(f'<div class="ba-room-ranking">{final.practice_table()}</div>')
