"""The Lesson page. Its URL holds ``step``, ``value`` (the slider), ``guess`` and ``show``."""

from dataclasses import replace

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.lottery import Lottery
from bandit_app.charts.mechanisms import TracedRun, traced_frames
from bandit_app.experiments import presets
from bandit_app.features.lesson.example import WorkedExample
from bandit_app.features.lesson.faulty import repaired
from bandit_app.features.lesson.path import EXAMPLE, LOTTERY, STEPS
from bandit_app.features.lesson.pictures import true_means
from bandit_app.features.lesson.step import Demo, Step
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import live, results, session, widgets
from bandit_app.ui.components import add_styles, charts
from bandit_app.ui.lottery import lottery_board
from bandit_app.work.pieces import Tracing
from bandit_core import Experiment, Result

QUESTION, ANSWER, CURE = "question", "answer", "cure"
NAMES = list(STEPS)


def lesson_page(t: Texts) -> None:
    sheets = ("lesson.css", "lesson_projector.css") if session.visit().projector else ("lesson.css",)
    add_styles(*sheets)
    step = STEPS[_one_of("step", NAMES)]
    # The page opens on the worked example's figures. A link to a step asks its question first.
    screen = _one_of("show", _screens(step)) if session.params().keys() & {"step", "show"} else ANSWER
    value = step.control.read(t, session.params().get("value"))
    demo = step.cure if step.cure and screen == CURE else step.demo
    experiment = demo.experiment(t, value)
    last_choice = len(step.question.choices(t, step.demo.experiment(t, value))) - 1
    guess = session.whole_param("guess", 0, 0, last_choice) if "guess" in session.params() else None
    _navigation(t, step, screen)
    if screen == QUESTION:
        _ask(t, step, experiment, value, guess)
    elif result := _result(step, experiment):
        _answer(Comparison.of(t, result), step, demo, value, guess)


def _screens(step: Step) -> list[str]:
    return [QUESTION, ANSWER, CURE] if step.cure else [QUESTION, ANSWER]


def _one_of(name: str, allowed: list[str]) -> str:
    """A parameter of this page, by default the first of ``allowed``."""
    text = session.params().get(name, allowed[0])
    if text not in allowed:
        raise UserError("lesson.bad_choice", name=name, value=text[:40], allowed=", ".join(allowed))
    return text


def _go(name: str, screen: str = QUESTION) -> None:
    """Another step starts afresh."""
    if name != session.params().get("step", NAMES[0]):
        session.set_params(None, **dict.fromkeys(session.params()))
    session.set_params(step=name, show=None if screen == QUESTION else screen)


def _navigation(t: Texts, step: Step, screen: str) -> None:
    """Back and forward go screen by screen. On a projector, a presenter's clicker presses them."""
    path = [(name, each) for name in NAMES for each in _screens(STEPS[name])]
    here, clicker = path.index((step.name, screen)), session.visit().projector
    back, forward = path[max(here - 1, 0)], path[(here + 1) % len(path)]
    with st.container(key="lesson-navigation", horizontal=True, vertical_alignment="center"):
        widgets.select(
            t("lesson.step"),
            step.name,
            {name: f"{n}/{len(NAMES)} · {t(f'lesson.{name}.title')}" for n, name in enumerate(NAMES, 1)},
            _go,
            "lesson-step",
            label_visibility="collapsed",
            filter_mode=None,
        )
        st.button(
            t("lesson.back"),
            "lesson-back",
            on_click=_go,
            args=back,
            disabled=here == 0,
            shortcut="PageUp" if clicker else None,
        )
        st.button(
            t("lesson.forward.restart" if forward == path[0] else f"lesson.forward.{forward[1]}"),
            "lesson-forward",
            type="primary",
            on_click=_go,
            args=forward,
            shortcut="PageDown" if clicker else None,
        )


def _ask(t: Texts, step: Step, experiment: Experiment, value: float, guess: int | None) -> None:
    choices = [escape_markdown(choice) for choice in step.question.choices(t, experiment)]
    words, picture = st.columns([5, 4], gap="large")
    with words, st.container(key="lesson-question"):
        st.markdown(t(f"lesson.{step.name}.idea"))
        widgets.bound(
            st.radio,
            t.markdown(f"lesson.{step.name}.question", value=t.short(value), steps=experiment.steps),
            None if guess is None else choices[guess],
            lambda choice: session.set_params(guess=choices.index(choice)),
            f"guess-{step.name}",
            options=choices,
            index=None,
            width="stretch",
        )
    with picture:
        charts([true_means(t, experiment.bandit)], "lesson-arms")
        st.caption(escape_markdown(names.world_text(t, experiment)))


def _result(step: Step, experiment: Experiment) -> Result | None:
    if step is not EXAMPLE:
        return live.result(experiment)
    played = live.values([WorkedExample(experiment)])
    return Result(experiment, played[0]) if played else None


def _answer(comparison: Comparison, step: Step, demo: Demo, value: float, guess: int | None) -> None:
    t, control, cured = comparison.t, step.control, demo is step.cure
    results.headline(demo.finding(comparison))
    with st.container(key="lesson-answer"):
        side, evidence = st.columns([1, 3], gap="medium")
    with side:
        with st.container(key="lesson-mark"):
            if not cured and "step" in session.params():
                _mark(comparison, step, guess)
        widgets.slider(
            t(control.label),
            value,
            (control.low, control.high),
            lambda new: session.set_params(value=new, pick=None),
            f"value-{step.name}",
            log=control.log,
            whole=control.whole,
        )
        with st.container(key="lesson-takeaway"):
            st.markdown(t(f"lesson.{step.name}.{'remedy' if cured else 'takeaway'}"))
        _compare_button(t, step, comparison.experiment)
    with evidence:
        if step is LOTTERY:
            lottery_board(Lottery.of(comparison))
        else:
            charts(_panels(comparison, demo), "lesson-charts", comparison.styles)
        results.world_caption(comparison)


def _mark(comparison: Comparison, step: Step, guess: int | None) -> None:
    t, choices = comparison.t, step.question.choices(comparison.t, comparison.experiment)
    right = step.question.answer(comparison.result)
    if guess is None:
        st.info(t.markdown("lesson.mark.none", answer=choices[right]))
    elif guess == right:
        st.success(t.markdown("lesson.mark.right", answer=choices[right]))
    else:
        st.warning(t.markdown("lesson.mark.wrong", guess=choices[guess], answer=choices[right]))


def _panels(comparison: Comparison, demo: Demo) -> list[Panel]:
    panels, experiment = [chart(comparison) for chart in demo.charts], comparison.experiment
    if demo.mechanism and (
        traces := live.values([Tracing.of(experiment, 0, 0, traced_frames(experiment))], "trace")
    ):
        return [demo.mechanism(TracedRun(comparison, traces[0])), *panels]
    return panels


def _compare_button(t: Texts, step: Step, experiment: Experiment) -> None:
    """Compare cannot hold the legacy stream or the faulty strategy, and the button says what it opens."""
    if step is EXAMPLE:
        carried, label = replace(experiment, runs=presets.DEFAULT.runs), "lesson.compare.many"
    else:
        carried = repaired(experiment)
        label = "lesson.compare.same" if carried == experiment else "lesson.compare.repaired"
    if st.button(t(label, runs=carried.runs), "lesson-compare", width="stretch"):
        session.open_page(session.HOME, carried)
