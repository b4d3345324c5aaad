"""The form of one step in the editor. Every edit is applied to the step as it is by then."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from bandit_app import links
from bandit_app.features.lesson.document import (
    CHARTS,
    MAX_CHARTS,
    MAX_LINE,
    MAX_TEXT,
    MAX_TITLE,
    USUAL_CHARTS,
    Json,
)
from bandit_app.features.lesson.draft import Draft, reworded, with_choices, with_experiment
from bandit_app.features.lesson.own_steps import Activity, described, in_language
from bandit_app.features.lesson.sliders import settings_of
from bandit_app.features.lesson.step import Step
from bandit_app.text import names
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import session, widgets
from bandit_core import Experiment

NONE = -1  # in a drop-down list


def step_form(t: Texts, draft: Draft, identity: int, step: Step) -> None:
    undo = partial(draft.bring_back, identity) if identity in draft.displaced else None
    form = _Form(t, draft.entries[identity], partial(draft.change, identity), undo, f"step-{identity}")
    if isinstance(step, Activity):
        form.bandit(step)
        return
    form.words(st.text_input, "title", MAX_TITLE)
    form.words(st.text_area, "text", MAX_TEXT, placeholder=t("editor.markup"))
    experiment = step.experiment(t)
    form.experiment(experiment)
    form.question(experiment)
    form.words(st.text_area, "explanation", MAX_TEXT, placeholder=t("editor.markup"))


@dataclass(frozen=True)
class _Form:
    t: Texts
    entry: Json
    change: Callable[[Callable[[Json], Json]], None]
    undo: Callable[[], None] | None
    key: str

    def _set(self, **values: object) -> None:
        self.change(lambda entry: entry | values)

    def _change_question(self, change: Callable[[Json], Json]) -> None:
        self.change(lambda e: e | {"question": e.get("question") and change(e["question"])})

    def _control(self, widget: Callable[..., Any], name: str, value: Any, apply: Any, **options: Any) -> None:
        widgets.bound(widget, self.t(f"editor.field.{name}"), value, apply, f"{self.key}-{name}", **options)

    def _select(self, name: str, value: Any, choices: dict[Any, str], apply: widgets.Apply) -> None:
        label, key = self.t(f"editor.field.{name}"), f"{self.key}-{name}"
        widgets.select(label, value, choices, apply, key, filter_mode=None)

    def _button(self, name: str, act: Callable[[], object]) -> None:
        """Another button may take its place, so a double tap counts once."""
        widgets.once_button(self.t(f"editor.use.{name}"), act, key := f"{self.key}-use-{name}")
        widgets.show_refusal(key)

    def _undo_button(self) -> None:
        if self.undo:
            widgets.once_button(
                self.t("editor.undo"), self.undo, key := f"{self.key}-undo", icon=":material/undo:"
            )
            widgets.show_refusal(key)

    def words(self, widget: Callable[..., Any], name: str, limit: int, **options: Any) -> None:
        t, words = self.t, self.entry.get(name, "")

        def apply(text: str) -> None:
            self._set(**{name: reworded(t, words, text)})

        self._control(widget, name, in_language(t, words), apply, max_chars=limit, **options)

    def bandit(self, activity: Activity) -> None:
        t, current = self.t, session.experiment()
        if activity.bandit:
            kind = t(f"controls.fact.{activity.bandit.rewards}", value=activity.bandit.arms)
            means = "; ".join(t.amount(mean) for mean in activity.bandit.means or ())
            st.caption(escape_markdown(f"{kind} · {means or t('controls.fact.drawn')}"))
        else:
            st.caption(t("editor.usual_bandit"))
        with st.container(horizontal=True):
            self._button("bandit", partial(self._set, bandit=links.compact(current)["bandit"]))
            if activity.bandit:
                self._button("usual_bandit", partial(self._set, bandit=None))
            self._undo_button()

    def experiment(self, experiment: Experiment | None) -> None:
        def use(other: Experiment | None) -> None:
            self.change(lambda entry: with_experiment(entry, other))

        t = self.t
        with st.container():
            if experiment:
                st.markdown("; ".join(each.markdown for each in described(t, experiment)))
                st.caption(escape_markdown(names.world_text(t, experiment)))
            with st.container(horizontal=True):
                if experiment != session.experiment():
                    self._button("experiment", partial(use, session.experiment()))
                if experiment:
                    self._button("compare", partial(session.open_page, session.HOME, experiment))
                    self._button("no_experiment", partial(use, None))
                self._undo_button()
            if experiment:
                slider, charts = st.columns(2)
                with slider:
                    self._slider(experiment)
                with charts:
                    self._charts()

    def _slider(self, experiment: Experiment) -> None:
        settings, slider = settings_of(experiment), self.entry.get("slider") or {}
        places = {(each.strategy, each.name): place for place, each in enumerate(settings)}
        self._select(
            "slider",
            places.get((slider.get("strategy"), slider.get("setting", "")), NONE),
            {NONE: self.t("editor.none")}
            | {place: each.label(self.t) for place, each in enumerate(settings)},
            lambda place: self._set(slider=None if place == NONE else settings[place].document),
        )

    def _charts(self) -> None:
        titles = {name: self.t(f"lesson.chart.{name}") for name in CHARTS}
        by_title = {title: name for name, title in titles.items()}
        self._control(
            st.multiselect,
            "charts",
            [titles[name] for name in dict.fromkeys(self.entry.get("charts") or USUAL_CHARTS)],
            lambda chosen: self._set(charts=[by_title[title] for title in chosen] or None),
            options=list(by_title),
            max_selections=MAX_CHARTS,
        )

    def question(self, experiment: Experiment | None) -> None:
        t, question = self.t, self.entry.get("question") or {}
        kinds = ["none", *(["winner"] if experiment and experiment.strategies[1:] else []), "choice"]

        def ask(kind: str) -> None:
            listed = {"choices": [t("editor.yes"), t("editor.no")]} if kind == "choice" else {}
            text = {"text": question["text"]} if "text" in question else {}
            self._set(question=None if kind == "none" else {"kind": kind} | text | listed)

        def reword(text: str) -> None:
            self._change_question(lambda now: now | {"text": reworded(t, now.get("text", ""), text)})

        with st.container():
            self._select("kind", question.get("kind", "none"), {k: t(f"editor.kind.{k}") for k in kinds}, ask)
            if question:
                usual = t("lesson.who_wins") if question["kind"] == "winner" else None
                text = in_language(t, question.get("text", ""))
                self._control(st.text_input, "question", text, reword, max_chars=MAX_LINE, placeholder=usual)
            if question.get("kind") == "choice":
                self._choices(question)

    def _choices(self, question: Json) -> None:
        t = self.t
        listed = [" ".join(in_language(t, choice).split()) for choice in question["choices"]]
        self._control(
            st.text_area,
            "choices",
            "\n".join(listed),
            lambda typed: self._change_question(lambda now: with_choices(t, now, typed)),
        )
        self._select(
            "answer",
            NONE if question.get("answer") is None else question["answer"],
            {NONE: t("editor.poll")}
            | {place: f"{chr(65 + place)}. {text}" for place, text in enumerate(listed)},
            lambda place: self._change_question(
                lambda now: now | {"answer": None if place == NONE else place}
            ),
        )
