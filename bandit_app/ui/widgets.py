"""Controls that show a value held elsewhere and hand edits to a callback, so they survive page switches."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from bandit_app.experiments import stops
from bandit_app.previews import Slider, Trial
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import previews, session
from bandit_app.ui.streamlit_internals.freeing import forget_widget
from bandit_core import ExperimentError

Apply = Callable[[Any], object]


def show_error(error: UserError | ExperimentError) -> None:
    st.error(escape_markdown(names.error_text(session.texts(), error)))


@dataclass
class _Control:
    """One widget in the browser. It starts at ``shown``, and from then on only the visitor changes it.

    Setting a widget's value would race with the browser, which reports the old one until the new one
    arrives. So when the setting changes elsewhere, a new widget with a new key takes this one's place.
    """

    key: str
    page: str
    look: object
    shown: Any
    apply: Apply
    replaced_key: str | None
    error: UserError | ExperimentError | None = None
    error_context: tuple[Any, str | None] | None = None  # the setting and the action when it was first shown

    def reported(self) -> None:
        value = session.widget_value(self.key, self.shown)
        if value == self.shown:  # Streamlit also calls back for a widget that it had forgotten
            return
        self.shown, self.error, self.error_context = value, None, None
        try:
            self.apply(value)
        except (UserError, ExperimentError) as error:
            self.error = error

    def stands_for(self, value: Any, action: str | None) -> bool:
        if self.error is None:
            return bool(self.shown == value)
        self.error_context = self.error_context or (value, action)
        return self.error_context == (value, action)


@dataclass
class _Widgets:
    """What the visit remembers of its controls, by their names."""

    controls: dict[str, _Control] = field(default_factory=dict)
    odd_stops: dict[str, float] = field(default_factory=dict)
    refusals: dict[str, UserError | ExperimentError] = field(default_factory=dict)


def bound(widget: Callable[..., Any], label: str, value: Any, apply: Apply, name: str, **options: Any) -> str:
    """Draw ``widget`` at ``value``, and return its key. An edit calls ``apply``, whose errors appear below.

    ``name`` is unique on the page. A refused value stays, with its error, until the visitor's next action.
    """
    visit, slot = session.visit(), f"{widget.__name__}:{name}"
    look = visit.page, visit.language, [options.get(key) for key in ("options", "min_value", "max_value")]
    controls = visit.part(_Widgets).controls
    control = controls.get(slot)
    if control is None or control.look != look or not control.stands_for(value, visit.action):
        if control and control.replaced_key:  # the one before that stays, for an edit that is on its way
            forget_widget(control.replaced_key)
        key = f"{name}-{secrets.token_hex(4)}"
        control = controls[slot] = _Control(
            key, visit.page, look, value, apply, control.key if control else None
        )
    control.apply = apply
    start = _starting_at(widget.__name__, control.shown, options.get("options", ()))
    widget(label, key=control.key, on_change=control.reported, **options | start)
    if control.error:
        show_error(control.error)
    return control.key


def _starting_at(widget: str, value: Any, choices: Sequence[Any]) -> dict[str, Any]:
    """The argument that gives a widget its default, which it falls back on whenever it is mounted."""
    if widget in ("selectbox", "radio"):
        return {"index": None if value is None else list(choices).index(value)}
    return {"default" if widget in ("multiselect", "segmented_control", "pills") else "value": value}


def attempt(act: Callable[[], object], name: str) -> None:
    """For a callback. If ``act`` is refused, ``show_refusal(name)`` says why.

    Edits that arrived together with it come first, in whatever order Streamlit would report them.
    """
    visit = session.visit()
    for control in list(visit.part(_Widgets).controls.values()):
        if control.page == visit.page:
            control.reported()
    try:
        act()
    except (UserError, ExperimentError) as error:
        visit.part(_Widgets).refusals[name] = error


def show_refusal(name: str) -> None:
    if error := session.part(_Widgets).refusals.pop(name, None):
        show_error(error)


def button(label: str, act: Callable[[], object], name: str, **options: Any) -> None:
    """A button for an action that can be refused. The error appears under it."""
    st.button(label, name, on_click=partial(attempt, act, name), **options)
    show_refusal(name)


def once_button(label: str, act: Callable[[], object], name: str, **options: Any) -> None:
    """A button whose repeated or late tap does nothing, for an action that must not happen twice.

    A new button takes its place after a tap, and ``web/taps.js`` keeps a double tap off that one.
    If ``act`` can be refused, call ``show_refusal(name)`` where the error belongs.
    """
    offer = session.visit().offer(name)

    def pressed() -> None:
        if session.visit().accept(offer):
            forget_widget(f"once-{name}-{offer.serial - 1}")
            attempt(act, name)

    st.button(label, f"once-{name}-{offer.serial}", on_click=pressed, **options)


def select(label: str, value: Any, choices: dict[Any, str], apply: Apply, name: str, **options: Any) -> None:
    """A drop-down of ``choices``, which maps values to distinct plain texts."""
    by_text = {text: choice for choice, text in choices.items()}

    def chosen(text: str | None) -> None:
        if text is not None:  # a list that starts empty can be cleared, which chooses nothing
            apply(by_text[text])

    bound(st.selectbox, label, choices.get(value), chosen, name, options=list(by_text), **options)


@lru_cache(256)
def _stops(t: Texts, low: float, high: float, log: bool, whole: bool) -> dict[str, float]:
    return {t.short(stop): stop for stop in stops.stops(low, high, log, whole)}


def slider(
    label: str,
    value: float,
    span: tuple[float, float],
    apply: Apply,
    name: str,
    *,
    log: bool = False,
    whole: bool = False,
    trial: Trial | None = None,
    **options: Any,
) -> None:
    """A slider over ``span`` that also has a stop at ``value``. With a ``trial``, a drag is previewed.

    It is a slider over listed stops, because only those can be written in the language's number format.
    """
    t = session.texts()
    usual = _stops(t, *span, log, whole)
    # The odd stop stays when the thumb leaves it: other stops would make a new widget, which loses focus.
    odd_stops = session.part(_Widgets).odd_stops
    if t.short(value) not in usual:
        odd_stops[name] = value
    odd = odd_stops.get(name, value)
    by_text = usual | {t.short(odd): odd, t.short(value): value}
    ordered = sorted(by_text, key=by_text.__getitem__)
    cast = int if whole else float
    key = bound(
        st.select_slider,
        label,
        t.short(value),
        lambda text: apply(cast(by_text[text])),
        name,
        options=ordered,
        **options,
    )
    if trial:
        listed = [(text, cast(by_text[text])) for text in ordered]
        previews.note_slider(name, key, Slider(listed, ordered.index(t.short(value)), trial))


def exact(
    label: str,
    value: float,
    apply: Apply,
    name: str,
    *,
    whole: bool = False,
    ordinal: bool = False,
    **options: Any,
) -> None:
    """A number to type. Its range is left to ``apply``, whose message says what is allowed.

    Only an ``ordinal``, such as a game's number, gets − and + buttons: their field reads 50k as 50.
    """
    t = session.texts()
    if ordinal and t.separators[0] == ".":
        bound(st.number_input, label, int(value), apply, name, step=1, **options)
        return

    # A browser's number field ignores the page's language: it would read 0,5 as 5, and 2.000 as 2.
    def typed(text: str) -> None:
        refusal = UserError(
            "controls.not_whole" if whole else "controls.not_a_number", example=1200 if whole else 1234.5
        )
        try:
            number = t.read(text)
        except ValueError:
            raise refusal from None
        # In a count, 2.000 is the other language's two thousand, and not 2.
        if whole and (not number.is_integer() or (t.separators[0] in text and "e" not in text.lower())):
            raise refusal
        apply(int(number) if whole else number)

    bound(st.text_input, label, t.short(value), typed, name, **options)
