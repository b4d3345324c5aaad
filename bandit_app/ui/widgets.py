"""Controls that show a value held elsewhere and hand edits to a callback, so they survive page switches."""

import math
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import streamlit as st

from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import session
from bandit_core import ExperimentError

Apply = Callable[[Any], object]


def show_error(error: UserError | ExperimentError) -> None:
    st.error(escape_markdown(names.error_text(session.texts(), error)))


def bound(
    widget: Callable[..., Any], label: str, value: Any, apply: Apply, name: str, **options: Any
) -> None:
    """Draw ``widget`` at ``value``. An edit calls ``apply``, whose errors appear under the control."""
    visit = session.visit()
    # Streamlit makes a new widget when these change, and a new widget must be given its value again.
    identity = (
        visit.page,
        visit.language,
        [options.get(key) for key in ("options", "min_value", "max_value", "step")],
    )
    key = f"{name}-{zlib.crc32(repr((identity, widget.__name__)).encode()):x}"
    error = st.session_state.pop(f"{key}-error", None)
    if key not in st.session_state or (st.session_state[key] != value and not error):
        st.session_state[key] = value

    def changed() -> None:
        visit.edited = True
        try:
            apply(st.session_state[key])
        except (UserError, ExperimentError) as problem:
            st.session_state[f"{key}-error"] = problem

    widget(label, key=key, on_change=changed, **options)
    if error:
        show_error(error)


def select(label: str, value: Any, choices: dict[Any, str], apply: Apply, name: str, **options: Any) -> None:
    """A drop-down of ``choices``, which maps values to distinct plain texts."""
    by_text = {text: choice for choice, text in choices.items()}

    def chosen(text: str | None) -> None:
        if text is not None:  # a list that starts empty can be cleared, which chooses nothing
            apply(by_text[text])

    bound(st.selectbox, label, choices.get(value), chosen, name, options=list(by_text), **options)


def round_steps(low: float, high: float, leading: tuple[float, ...] = (1, 1.5, 2, 3, 5, 7)) -> list[float]:
    """The ``leading`` numbers times each power of ten, from ``low`` to ``high``."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    steps = (float(f"{digits}e{power}") for power in powers for digits in leading)
    return [step for step in steps if low <= step <= high]


@lru_cache(256)
def _stops(t: Texts, low: float, high: float, log: bool, whole: bool) -> dict[str, float]:
    if log and low > 0:
        stops = round_steps(low, high)
    else:
        finest = (high - low) / 125 or 1
        step = max(round_steps(finest, 10 * finest, (1, 2, 5))[0], 1 if whole else 0)
        counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        stops = [float(f"{count * step:.12g}") for count in counts]
    return {t.short(stop): stop for stop in (*stops, low, high) if not whole or stop == int(stop)}


def slider(
    label: str,
    value: float,
    span: tuple[float, float],
    apply: Apply,
    name: str,
    *,
    log: bool = False,
    whole: bool = False,
    **options: Any,
) -> None:
    """A slider over ``span`` that also has a stop at ``value``, wherever that lies.

    It is a slider over listed stops, because only those can be written in the language's number format.
    """
    t = session.texts()
    stops = _stops(t, *span, log, whole)
    # The odd stop stays when the thumb leaves it: other stops would make a new widget, which loses focus.
    if t.short(value) not in stops:
        st.session_state[f"{name}-stop"] = value
    odd = st.session_state.get(f"{name}-stop", value)
    by_text = stops | {t.short(odd): odd, t.short(value): value}
    ordered = sorted(by_text, key=by_text.__getitem__)
    cast = int if whole else float
    bound(
        st.select_slider,
        label,
        t.short(value),
        lambda text: apply(cast(by_text[text])),
        name,
        options=ordered,
        **options,
    )


def exact(label: str, value: float, apply: Apply, name: str, *, whole: bool = False, **options: Any) -> None:
    """A number to type. Its range is left to ``apply``, whose message says what is allowed."""
    t = session.texts()
    if whole and t.separators[0] == ".":
        bound(st.number_input, label, int(value), apply, name, step=1, **options)
        return

    # A browser's number field ignores the page's language: it would read 0,5 as 5, and 2.000 as 2.
    def typed(text: str) -> None:
        try:
            number = t.read(text)
        except ValueError:
            raise UserError("controls.not_a_number", text=text[:40], example=1234.5) from None
        if whole and not number.is_integer():
            raise UserError("controls.not_whole", text=text[:40])
        apply(int(number) if whole else number)

    bound(st.text_input, label, t.short(value), typed, name, **options)
