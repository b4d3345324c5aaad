"""The Lesson page. Its URL holds the current ``Screen``."""

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.figure import Panel
from bandit_app.charts.lottery import Lottery
from bandit_app.charts.mechanisms import TracedRun, traced_frames
from bandit_app.experiments import presets
from bandit_app.features.lesson import moves
from bandit_app.features.lesson.example import WorkedExample
from bandit_app.features.lesson.faulty import repaired
from bandit_app.features.lesson.path import EXAMPLE, LOTTERY, STEPS
from bandit_app.features.lesson.pictures import true_means
from bandit_app.features.lesson.preview import first_screen
from bandit_app.features.lesson.screen import ANSWER, CURE, PATH, QUESTION, Screen
from bandit_app.features.lesson.step import Demo, Step
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError, escape_markdown
from bandit_app.ui import live, previews, results, session, widgets
from bandit_app.ui.clicker import clicker
from bandit_app.ui.components import add_styles, charts
from bandit_app.ui.lottery import lottery_board
from bandit_app.work.pieces import Tracing
from bandit_core import Experiment, Result

NAMES = list(STEPS)


def lesson_page(t: Texts) -> None:
    sheets = ("lesson.css", "lesson_projector.css") if session.visit().projector else ("lesson.css",)
    add_styles(*sheets)
    screen = current_screen(t)
    navigation = _navigation(t, screen)
    if screen.show == QUESTION:
        _ask(t, screen)
    else:
        evidence_screen(t, screen, marked=screen.show == ANSWER and "step" in session.params())
    # Drawn last: until the answer is on screen, an impatient tap finds the button that leads to it.
    with navigation:
        _forward(t, screen)


def current_screen(t: Texts) -> Screen:
    """The page opens on the worked example's figures. A link to a step asks its question first."""
    params, step = session.params(), STEPS[_one_of("step", NAMES)]
    shows = [show for name, show in PATH if name == step.name]
    show = _one_of("show", shows) if params.keys() & {"step", "show"} else ANSWER
    value = step.control.read(t, params, "value", step.control.default)
    screen = Screen(step, show, value, step.control.read(t, params, "asked", value))
    if "guess" not in params:
        return screen
    return replace(screen, guess=session.whole_param("guess", 0, 0, len(screen.choices(t)) - 1))


def _one_of(name: str, allowed: list[str]) -> str:
    """A parameter of this page, by default the first of ``allowed``."""
    text = session.params().get(name, allowed[0])
    if text not in allowed:
        raise UserError("lesson.bad_choice", name=name, value=text[:40], allowed=", ".join(allowed))
    return text


def _go(name: str, show: str = QUESTION) -> None:
    moves.go(session.visit(), name, show)


def _edit(step: Step, **values: object) -> None:
    """The Host page shows the step that the room is on, and has only that one's parameters."""
    if session.visit().page == moves.PAGE:
        moves.edit(session.visit(), step.name, **values)
    elif step.name == session.params().get("step", step.name):
        session.set_params(None, **values)


def _navigation(t: Texts, screen: Screen) -> DeltaGenerator:
    with (row := st.container(key="lesson-navigation", horizontal=True, vertical_alignment="center")):
        widgets.select(
            t("lesson.step"),
            screen.step.name,
            {name: f"{n}/{len(NAMES)} · {t(f'lesson.{name}.title')}" for n, name in enumerate(NAMES, 1)},
            _go,
            "lesson-step",
            label_visibility="collapsed",
            filter_mode=None,
        )
        back = PATH[screen.position - 1]
        st.button(t("lesson.back"), "lesson-back", on_click=_go, args=back, disabled=screen.position == 0)
    return row


def _forward(t: Texts, screen: Screen) -> None:
    """Each screen has its own button, so that a second tap, still on its way, cannot press the next one."""
    following = PATH[(screen.position + 1) % len(PATH)]
    label = t("lesson.forward.restart" if following == PATH[0] else f"lesson.forward.{following[1]}")
    with st.container(key="lesson-forward", width="content"):
        st.button(label, f"forward-{screen.position}", type="primary", on_click=_go, args=following)
    move = partial(moves.move, session.visit())
    clicker(t, f"{screen.step.name}/{screen.show}", forward="lesson-forward", move=move)


def _ask(t: Texts, screen: Screen) -> None:
    step, experiment = screen.step, screen.asked_experiment(t)
    choices = [escape_markdown(choice) for choice in screen.choices(t)]
    words, picture = st.columns([5, 4], gap="large")
    with words, st.container(key="lesson-question"):
        st.markdown(t(f"lesson.{step.name}.idea"))
        widgets.bound(
            st.radio,
            t.markdown(f"lesson.{step.name}.question", value=t.short(screen.asked), steps=experiment.steps),
            None if screen.guess is None else choices[screen.guess],
            lambda choice: _edit(step, guess=choices.index(choice)),
            f"guess-{step.name}",
            options=choices,
            index=None,
            width="stretch",
        )
    with picture:
        caption = names.world_text(t, experiment)
        charts([true_means(t, experiment.bandit)], "lesson-arms", caption=caption)
        st.caption(escape_markdown(caption))


def step_result(step: Step, experiment: Experiment, name: str = "work") -> Result | None:
    if step is not EXAMPLE:
        return live.result(experiment, name)
    played = live.values([WorkedExample(experiment)], name)
    return Result(experiment, played[0]) if played else None


def evidence_screen(t: Texts, screen: Screen, *, marked: bool = False) -> None:
    """An answer or a cure: the finding, the slider, the takeaway and the charts."""
    step, demo, cured = screen.step, screen.demo, screen.show == CURE
    if not (result := step_result(step, demo.experiment(t, screen.value))):
        return
    comparison = Comparison.of(t, result)
    results.headline(finding := demo.finding(comparison))
    with st.container(key="lesson-answer"):
        side, evidence = st.columns([1, 3], gap="medium")
    with side:
        with st.container(key="lesson-mark"):
            if marked:
                _mark(comparison, screen)
        widgets.slider(
            t(step.control.label),
            screen.value,
            (step.control.low, step.control.high),
            lambda new: _edit(step, value=new, asked=screen.asked, pick=None),
            f"value-{step.name}",
            log=step.control.log,
            whole=step.control.whole,
            trial=lambda _shown, value: demo.experiment(t, value),
        )
        previews.sweep_button()
        with st.container(key="lesson-takeaway"):
            if marked and screen.value != screen.asked:
                _answer_at_slider(comparison, screen)
            st.markdown(t(f"lesson.{step.name}.{'remedy' if cured else 'takeaway'}"))
        _compare_button(t, step, comparison.experiment)
    with evidence:
        if step is LOTTERY:
            lottery_board(Lottery.of(comparison))
        else:
            panels = _panels(comparison, demo)
            charts(panels, "lesson-charts", comparison.styles, caption=comparison.caption, verdict=finding)
        results.world_caption(comparison)
        previews.offer(comparison.experiment, first_screen(t, step, demo))


def _mark(comparison: Comparison, screen: Screen) -> None:
    """The prediction against the question as asked, wherever the slider is now."""
    t, question, moved = comparison.t, screen.step.question, screen.value != screen.asked
    asked = step_result(screen.step, screen.asked_experiment(t), "asked") if moved else comparison.result
    if asked is None:
        return
    choices, right = screen.choices(t), question.answer(asked)
    if screen.guess is None:
        st.info(t.markdown("lesson.mark.none", answer=choices[right]))
    elif screen.guess == right:
        st.success(t.markdown("lesson.mark.right", answer=choices[right]))
    else:
        st.warning(t.markdown("lesson.mark.wrong", guess=choices[screen.guess], answer=choices[right]))


def _answer_at_slider(comparison: Comparison, screen: Screen) -> None:
    t, question = comparison.t, screen.step.question
    answer = question.choices(t, comparison.experiment)[question.answer(comparison.result)]
    values = {"asked": t.short(screen.asked), "value": t.short(screen.value)}
    st.markdown(t.markdown("lesson.mark.moved", answer=answer, **values))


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
    text, opened = t(label, runs=carried.runs), (session.HOME, carried)
    st.button(text, "lesson-compare", width="stretch", on_click=session.open_page, args=opened)
