"""Setting up a question in front of the class. Nothing is simulated here, so no verdict can show."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from bandit_app.features.classroom import activities, projector
from bandit_app.features.classroom.database import Database
from bandit_app.features.classroom.questions import Wording
from bandit_app.features.classroom.rooms import Room
from bandit_app.features.classroom.views.hosting import Hosting, slide_html
from bandit_app.features.lesson import MAX_LINE, Rich, over_budget, read_step, step_about
from bandit_app.text import names
from bandit_app.text.i18n import UserError, escape_markdown
from bandit_app.ui import session, widgets
from bandit_app.ui.strategy_controls import strategy_cards
from bandit_app.ui.world_controls import preset_list, world_controls


@dataclass
class NewQuestion:
    is_open: bool = False
    kind: str = "winner"
    text: str = ""
    choices: str = ""  # one on each line


def new_question(hosting: Hosting) -> None:
    t, new = hosting.t, session.part(NewQuestion)
    kinds = {kind: t(f"editor.kind.{kind}") for kind in ("winner", "choice")}
    with st.container(horizontal=True, vertical_alignment="center"):
        set_kind = partial(setattr, new, "kind")
        options = {"label_visibility": "collapsed", "filter_mode": None}
        widgets.select(t("editor.field.kind"), new.kind, kinds, set_kind, "new-kind", **options)
        st.button(t("host.ask.cancel"), "new-cancel", on_click=setattr, args=(new, "is_open", False))
        widgets.once_button(t("host.ask.button"), hosting.action(_ask), "new-ask", type="primary")
    if new.kind == "winner":
        _who_wins(hosting)
        return
    set_text, set_choices = (partial(setattr, new, name) for name in ("text", "choices"))
    widgets.bound(
        st.text_input, t("editor.field.question"), new.text, set_text, "new-text", max_chars=MAX_LINE
    )
    widgets.bound(st.text_area, t("editor.field.choices"), new.choices, set_choices, "new-choices")


def _who_wins(hosting: Hosting) -> None:
    t, experiment = hosting.t, session.experiment()
    controls, shown = st.columns([2, 3], gap="large")
    with controls:
        preset_list(t)
        strategy_cards(t)
        world_controls(t)
    with shown:
        step = read_step("new", step_about(t, experiment))
        wording = Wording.of("", Rich(), step.prompt(t, step.usual), step.choices(t, step.usual))
        slide_html(projector.question(wording), "room-new-question")
        st.caption(escape_markdown(names.world_text(t, experiment)))
        if warning := over_budget(t, step):
            st.warning(escape_markdown(warning))


def _ask(db: Database, room: Room) -> None:
    """A question with choices is a poll: choosing its right answer here would show it to the class."""
    new = session.part(NewQuestion)
    if new.kind == "winner":
        activity = activities.ask_about(db, room, session.experiment())
    else:
        choices = [line.strip() for line in new.choices.splitlines() if line.strip()]
        if len(choices) < 2:
            raise UserError("host.ask.needs_choices")
        question = {"kind": "choice", "text": new.text, "choices": choices}
        activity = activities.ask(db, room, {"question": question})
    activities.go(db, room, activities.Position.start_of(activity))
    new.is_open, new.text, new.choices = False, "", ""
