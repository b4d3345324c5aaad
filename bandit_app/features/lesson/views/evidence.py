"""A step after its reveal, on the Lesson page and on a room's projector."""

from dataclasses import replace

import streamlit as st

from bandit_app.charts.comparison import Comparison
from bandit_app.charts.lottery import Lottery
from bandit_app.experiments import presets
from bandit_app.features.lesson import moves
from bandit_app.features.lesson.example import WorkedExample
from bandit_app.features.lesson.faulty import repaired
from bandit_app.features.lesson.path import EXAMPLE, LOTTERY
from bandit_app.features.lesson.preview import first_screen
from bandit_app.features.lesson.screen import Screen
from bandit_app.features.lesson.step import CURE, Control, Demo, Step
from bandit_app.text.i18n import Texts, escape_markdown
from bandit_app.ui import live, previews, results, session, widgets
from bandit_app.ui.components import charts
from bandit_app.ui.lottery import lottery_board
from bandit_app.work.pieces import Simulation
from bandit_core import Experiment, Result


def edit(step: Step, **values: object) -> None:
    """The Host page shows the step that the room is on, and has only that one's parameters."""
    if session.visit().page == moves.PAGE:
        moves.edit(session.visit(), step.name, **values)
    elif step.name == session.params().get("step", step.name):
        session.set_params(None, **values)


def step_result(step: Step, experiment: Experiment, name: str = "work") -> Result | None:
    """Reveal is the click that a step's own experiment needs. A slider that makes it long asks again."""
    if step is EXAMPLE:
        played = live.values([WorkedExample(experiment)], name)
        return Result(experiment, played[0]) if played else None
    outcomes = live.values(
        Simulation.each(experiment), name, ask=experiment != step.experiment(session.texts())
    )
    return Result(experiment, tuple(outcomes)) if outcomes else None


def evidence_screen(t: Texts, screen: Screen, *, marked: bool = False) -> None:
    """An answer or a cure: the finding, the slider, the takeaway and the charts."""
    step = screen.step
    if not (demo := screen.demo):
        with st.container(key="lesson-question"):
            if step.choices(t, screen.asked):
                st.markdown(step.prompt(t, screen.asked).markdown)
            _mark(t, screen, None)
            st.markdown(step.takeaway(t).markdown)
        return
    if not (result := step_result(step, demo.experiment(t, screen.value))):
        return
    comparison, moved = Comparison.of(t, result), screen.value != screen.asked
    results.headline(finding := demo.finding(comparison))
    with st.container(key="lesson-answer"):
        side, evidence, moral = st.container(), st.container(), st.container()  # lesson.css places them
    with side:
        with st.container(key="lesson-mark"):
            if marked:
                asked = step.experiment(t, screen.asked) if moved and step.question else None
                _mark(t, screen, step_result(step, asked, "asked") if asked else result)
        if step.control:
            _slider(t, screen, step.control, demo)
    with moral:
        with st.container(key="lesson-takeaway"):
            if marked and moved and step.question:
                _answer_at_slider(t, screen, step.question.answer(result))
            st.markdown(step.takeaway(t, cured=screen.show == CURE).markdown)
        _compare_button(t, step, comparison.experiment)
    with evidence:
        if step is LOTTERY:
            lottery_board(Lottery.of(comparison))
        else:
            panels = demo.panels(comparison, live.values(demo.tracings(comparison.experiment), "trace") or [])
            charts(panels, "lesson-charts", comparison.styles, caption=comparison.caption, verdict=finding)
        results.world_caption(comparison)
        previews.offer(comparison.experiment, first_screen(t, step, demo))


def _slider(t: Texts, screen: Screen, control: Control, demo: Demo) -> None:
    widgets.slider(
        escape_markdown(control.caption(t)),
        screen.value,
        (control.low, control.high),
        lambda new: edit(screen.step, value=new, asked=screen.asked, pick=None),
        f"value-{screen.step.name.replace('/', '-')}",  # previews find it by this class name
        log=control.log,
        whole=control.whole,
        trial=lambda _shown, value: demo.experiment(t, value),
    )
    previews.sweep_button()


def _mark(t: Texts, screen: Screen, asked: Result | None) -> None:
    """The prediction against the question as asked, wherever the slider is now."""
    if (right := screen.step.answer(asked)) is None:
        return
    choices = [choice.in_a_line for choice in screen.step.choices(t, screen.asked)]
    if screen.guess is None:
        st.info(t("lesson.mark.none", answer=choices[right]))
    elif screen.guess == right:
        st.success(t("lesson.mark.right", answer=choices[right]))
    else:
        st.warning(t("lesson.mark.wrong", guess=choices[screen.guess], answer=choices[right]))


def _answer_at_slider(t: Texts, screen: Screen, right: int) -> None:
    answer = screen.step.choices(t, screen.value)[right].in_a_line
    st.markdown(
        t("lesson.mark.moved", answer=answer, asked=t.short(screen.asked), value=t.short(screen.value))
    )


def _compare_button(t: Texts, step: Step, experiment: Experiment) -> None:
    """Compare cannot hold the legacy stream or the faulty strategy, and the button says what it opens."""
    if step is EXAMPLE:
        carried, label = replace(experiment, runs=presets.DEFAULT.runs), "lesson.compare.many"
    else:
        carried = repaired(experiment)
        label = "lesson.compare.same" if carried == experiment else "lesson.compare.repaired"
    text, opened = t(label, runs=carried.runs), (session.HOME, carried)
    st.button(text, "lesson-compare", width="stretch", on_click=session.open_page, args=opened)
