import re
from functools import cache

import numpy as np
import plotly.graph_objects as go
import pytest

from bandit_app import links
from bandit_app.charts.comparison import Comparison
from bandit_app.charts.mechanisms import TracedRun, traced_frames, wasted_pulls
from bandit_app.charts.over_time import optimal_share
from bandit_app.features.lesson import findings
from bandit_app.features.lesson.faulty import HastyUCB1, repaired
from bandit_app.features.lesson.path import EXAMPLE, STEPS
from bandit_app.features.lesson.pictures import true_means
from bandit_app.features.lesson.questions import HowMuch
from bandit_app.text.i18n import LANGUAGES, Texts
from bandit_app.work import cost
from bandit_app.work.budget import CLICK_SECONDS
from bandit_core import Result, simulate
from bandit_core.engine.trace import trace_run
from bandit_core.strategies import KINDS
from bandit_core.worked_example import worked_example
from tests.charts.test_charts import unpacked

EN = Texts()
STAGES = [(name, cured) for name, step in STEPS.items() for cured in (False, True) if step.cure or not cured]


def demo_of(name, cured=False):
    return STEPS[name].cure if cured else STEPS[name].demo


@cache
def played(name, value=None, cured=False):
    step = STEPS[name]
    value = step.control.default if value is None else value
    return worked_example(value) if step is EXAMPLE else simulate(demo_of(name, cured).experiment(EN, value))


def said(name, value=None, cured=False):
    return " ".join(demo_of(name, cured).finding(Comparison.of(EN, played(name, value, cured))))


def right_choice(name, value=None):
    question, result = STEPS[name].question, played(name, value)
    return question.choices(EN, result.experiment)[question.answer(result)]


def test_names_in_links_stay_as_they_are():
    assert " ".join(STEPS) == (
        "example seeds lottery constant decay blind optimism scale averages ucb tuning noise change spread "
        "one-seed changing-arms untried-arms finale"
    )


@pytest.mark.parametrize(("name", "cured"), STAGES)
def test_every_slider_end_runs_without_a_click_and_fits_a_link(name, cured):
    control = STEPS[name].control
    for value in (control.low, control.default, control.high):
        experiment = demo_of(name, cured).experiment(EN, value)
        assert cost.seconds(experiment) < CLICK_SECONDS
        assert links.decode(links.encode(repaired(experiment))) == repaired(experiment)


@pytest.mark.parametrize(("name", "cured"), STAGES)
@pytest.mark.slow
def test_every_demo_has_words_in_both_languages_and_valid_charts(name, cured):
    step, demo, outcomes = STEPS[name], demo_of(name, cured), played(name, None, cured).outcomes
    sentences = set()
    for t in map(Texts, LANGUAGES):
        experiment = demo.experiment(t, step.control.default)
        comparison = Comparison.of(t, Result(experiment, outcomes))
        sentences.add(demo.finding(comparison))
        choices = step.question.choices(t, experiment)
        assert len(set(choices)) == len(choices)
    assert len(sentences) == len(LANGUAGES)
    panels = [true_means(t, experiment.bandit), *(chart(comparison) for chart in demo.charts)]
    if demo.mechanism:
        panels.append(
            demo.mechanism(TracedRun(comparison, trace_run(experiment, 0, 0, traced_frames(experiment))))
        )
    for panel in panels:
        assert all(go.Figure(view).data for view in panel.views.values())


@pytest.mark.parametrize(
    ("name", "choice"),
    [
        ("example", "UCB1"),
        ("seeds", "UCB1"),
        ("lottery", "5% to 25%"),
        ("constant", "Over 30%"),
        ("decay", "Decaying ε"),
        ("blind", "Over 8"),
        ("optimism", "Optimistic start, Q₀ = 5"),
        ("scale", "Q₀ = 15"),
        ("averages", "No clear change"),
        ("ucb", "10% to 30%"),
        ("tuning", "UCB1, c = 1"),
        ("noise", "UCB1, c = 2"),
        ("change", "Discounted UCB"),
        ("spread", "No clear winner"),
        ("one-seed", "Decaying ε"),
        ("changing-arms", "Under 45%"),
        ("untried-arms", "Over 50%"),
        ("finale", "UCB1"),
    ],
)
@pytest.mark.slow
def test_each_step_opens_on_what_it_is_meant_to_teach(name, choice):
    assert right_choice(name) == choice


@pytest.mark.parametrize(
    ("name", "value", "choice", "words"),
    [
        ("seeds", 10, "No clear winner", "Too few seeds to say."),
        ("decay", 1, "Constant ε", "Constant ε wins."),
        ("optimism", 0, "No clear winner", "A dead heat."),
        ("scale", 0, "Q₀ = 5", "Q₀ = 5 wins."),
        ("scale", 45, "Q₀ = 50", "Q₀ = 50 wins."),
        ("tuning", 5, "UCB1, c = 2", "UCB1, c = 2 wins."),
        ("tuning", 2, "No clear winner", "A dead heat."),
        ("noise", 1, "UCB1, c = 1", "UCB1, c = 1 wins."),
        ("change", 0, "UCB1", "UCB1 wins."),
        ("one-seed", 1, "UCB1", "UCB1 earns more on this seed."),
    ],
)
@pytest.mark.slow
def test_mark_and_prose_follow_the_result_when_the_favourite_loses(name, value, choice, words):
    assert right_choice(name, value) == choice != right_choice(name)
    assert said(name, value).startswith(words)


def test_sample_averages_erase_the_start_and_a_constant_step_does_not():
    low, high, constant_low, constant_high = (
        outcome.regret.mean() for outcome in played("averages").outcomes
    )
    assert high == pytest.approx(low, rel=0.01)
    assert f"With a constant α, regret rises from {constant_low:.0f} to {constant_high:.0f}." in said(
        "averages"
    )


def test_winning_most_seeds_is_not_winning_on_average():
    share = played("spread").verdict.pair(0, 1).a_wins_share
    assert share > 0.55
    assert f"collects more on {share:.0%} of seeds" in said("spread")


def test_random_pulls_explain_what_constant_epsilon_keeps_paying():
    result = played("constant")
    means = np.array(result.experiment.bandit.means)
    random = 0.1 * 1500 * (means.max() - means.mean())
    assert f"about {random:.0f} in each half" in said("constant")
    late = findings.late_regret_share(result) * result.outcomes[0].regret.mean()
    assert late == pytest.approx(random, rel=0.1)


def test_the_close_up_gives_the_length_of_every_bar_that_it_clips():
    result = played("blind")
    layout = wasted_pulls(TracedRun(Comparison.of(EN, result), None)).views["Close up"]["layout"]
    pulls, edge = result.outcomes[0].pulls, layout["xaxis"]["range"][1]
    clipped = {arm: f"<b>{pulls[arm]:.0f} →</b>" for arm in np.flatnonzero(pulls > edge)}
    assert {mark["y"]: mark["text"] for mark in layout["annotations"]} == clipped != {}


def test_one_seed_misleads_and_many_seeds_check_it():
    single, many = played("one-seed"), played("one-seed", None, True)
    assert [o.total_reward[0] for o in single.outcomes] == [o.total_reward[0] for o in many.outcomes]
    assert said("one-seed", None, True).startswith("UCB1 wins. Its regret is ")
    assert said("one-seed", None, True).endswith("The single seed named Decaying ε, and was wrong.")
    assert "named UCB1, and happened to be right" in said("one-seed", 1, True)


def test_both_cures_beat_optimism_on_changing_arms_only():
    mistake, *cures = (outcome.regret.mean() for outcome in played("changing-arms", None, True).outcomes)
    assert mistake == played("changing-arms").outcomes[0].regret.mean() > 2 * max(cures)
    assert said("changing-arms", None, True).count("regret falls") == 2
    assert "tracks uncertainty, regret rises" in said("changing-arms", 0, True)


def test_skipping_the_first_round_fails_and_the_round_cures_it():
    result = played("untried-arms", None, True)
    assert findings.never_best_share(result, 0) == 0
    assert findings.never_best_share(result, 1) > 0.8
    assert result.outcomes[1].regret.mean() > 5 * result.outcomes[0].regret.mean()
    assert HastyUCB1.kind not in KINDS
    assert [strategy.kind for strategy in repaired(result.experiment).strategies] == ["ucb1"]


@pytest.mark.parametrize(("share", "choice"), [(0.094, 0), (0.096, 1), (0.304, 1), (0.306, 2)])
def test_a_range_is_marked_by_the_figure_as_shown(share, choice):
    assert HowMuch(lambda result: share, 10, 30).answer(None) == choice


@pytest.mark.parametrize("name", [name for name, step in STEPS.items() if optimal_share in step.demo.charts])
@pytest.mark.slow
def test_a_finding_beside_the_curves_of_optimal_pulls_quotes_their_ends(name):
    [view] = optimal_share(Comparison.of(EN, played(name))).views.values()
    ends = [unpacked(trace["y"])[-1] for trace in view["data"] if trace["mode"] == "lines"]
    about = (sentence for sentence in re.split(r"(?<=\.) ", said(name)) if "best arm" in sentence)
    quoted = [float(share) / 100 for sentence in about for share in re.findall(r"([\d.]+)%", sentence)]
    assert quoted == ([] if name in ("constant", "scale") else pytest.approx(ends, abs=0.0051))
