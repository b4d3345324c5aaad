import base64
import json
import zlib
from dataclasses import replace

import numpy as np
import pytest

from bandit_app.features.replay.playback import Replay
from bandit_app.features.replay.reasons import Why, reasons_of
from bandit_app.features.replay.recordings import SHOWN_ARMS, RunRecording, frames_of, packed, stretch_length
from bandit_app.text.i18n import Texts, catalogue
from bandit_core import Experiment, Strategy, simulate
from bandit_core.engine.trace import trace_run
from bandit_core.strategies import BUILT_IN
from bandit_core.strategies.ucb1 import UCB1
from tests.support.apps import boards, experiment, labelled, open_app, plain

KINDS = [strategy.kind for strategy in BUILT_IN]
WORLDS = {
    "gaussian": {"arms": 4},
    "ties": {"rewards": "bernoulli", "means": [0.1, 0.1, 0.3]},
    "late": {"means": [0, 1, 2], "changes": [{"step": 50, "means": [2, 1, 0]}], "delay": 9},
    "restless": {"arms": 5, "drift": 0.05, "shuffle_every": 40, "batch": 7},
}
WHYS = {
    "epsilon_greedy": {Why.EXPLORED, Why.EXPLORED_TOP, Why.EXPLOITED},
    "epsilon_decay": {Why.EXPLORED, Why.EXPLORED_TOP, Why.EXPLOITED},
    "optimistic": {Why.OPTIMISM, Why.GREEDY},
    "ucb1": {Why.UNTRIED, Why.UNREPORTED, Why.INDEX},
    "kl_ucb": {Why.UNTRIED, Why.UNREPORTED, Why.INDEX},
    "discounted_ucb": {Why.UNTRIED, Why.UNREPORTED, Why.INDEX},
    "sliding_ucb": {Why.UNTRIED, Why.FORGOTTEN, Why.INDEX},
    "thompson": {Why.DRAW},
    "gradient": {Why.PREFERENCE},
    "exp3": {Why.PREFERENCE},
    "softmax": {Why.CHANCE},
    "explore_then_commit": {Why.TESTING, Why.COMMITTED},
    "discounted_thompson": {Why.DRAW},
    "linucb": {Why.INDEX},
    "linear_thompson": {Why.DRAW},
    "linear_greedy": {Why.EXPLORED, Why.EXPLORED_TOP, Why.EXPLOITED},
    "uniform": {Why.RANDOM},
    "formula": {Why.BEFORE_SCORES, Why.SCORE},
}


def record(shown, position=0, run=0, stretch=0):
    return RunRecording.compute([RunRecording.of(shown, position, run, stretch)], lambda share: None)[0]


def unpacked(column):
    return np.frombuffer(
        zlib.decompress(base64.b64decode(column["data"])), "<f4" if column["single"] else "<f8"
    )


def player(app):
    return next(data for data in boards(app) if "opening" in data)


def text(app):
    return " ".join(plain(markdown.value) for markdown in app.markdown)


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.slow
def test_every_strategy_replays_the_run_that_was_counted(world):
    for kind in KINDS:
        shown = experiment("uniform", kind, steps=120, runs=130, seed=4, **WORLDS[world])
        shown = replace(shown, score_from=45 if world == "late" else 0)
        outcome, recording = simulate(shown).outcomes[1], packed(record(shown, 1, run=117))
        assert unpacked(recording["total_reward"])[-1] == outcome.total_reward[117]
        assert unpacked(recording["regret"])[-1] == outcome.regret[117]


@pytest.mark.parametrize("kind", KINDS)
def test_a_built_in_strategy_gives_its_own_reasons_for_every_pull(kind):
    recordings = [record(experiment(kind, steps=300, **bandit)) for bandit in WORLDS.values()]
    assert {why for recording in recordings for why in recording["why"]} == WHYS[kind]


def test_every_reason_has_a_sentence():
    assert {f"replay.player.why.{why.name.lower()}" for why in Why} <= set(catalogue())


def test_ucb_quotes_the_bonus_of_its_formula_after_trying_every_arm():
    recording = record(experiment("ucb1", arms=4))
    assert recording["why"][:4].tolist() == [Why.UNTRIED] * 4
    assert recording["tied"][:5].tolist() == [4, 3, 2, 1, 1]
    steps, arms = recording["step"][4:], recording["arm"][4:]
    assert recording["figure"][4:] == pytest.approx(
        2 * np.sqrt(np.log(steps + 1) / recording["pulls"][steps, arms])
    )


def test_epsilon_quotes_its_schedule_and_leaves_the_top_estimate_only_to_explore():
    recording = record(experiment("epsilon_decay", steps=400, arms=4))
    assert recording["figure"] == pytest.approx(0.3 / (1 + 0.005 * recording["step"]))
    below_top = recording["estimate"][recording["step"], recording["arm"]] < recording["estimate"].max(1)
    assert (below_top == (recording["why"] == Why.EXPLORED)).all()


def test_a_formula_quotes_each_arms_score_at_the_moment_of_choice():
    recording = record(experiment({"kind": "formula", "score": "Q - N", "explore": "0.2"}, steps=200, arms=4))
    assert recording["score"] == pytest.approx(recording["estimate"] - recording["pulls"])
    explored, scored = (recording["why"] == why for why in (Why.DESPITE_SCORES, Why.SCORE))
    assert set(recording["figure"][explored]) == {0.2} and 20 < explored.sum() < 60
    assert (recording["figure"] == recording["score"].max(1))[scored].all()
    untried = (recording["pulls"] == 0).sum(1)
    assert (scored == (~explored & (untried == 0))).all()
    assert (recording["tied"] == np.where(explored | scored, 1, untried)).all()


def test_a_formula_without_a_number_says_so_only_when_no_arm_has_one():
    formula = {"kind": "formula", "score": "sqrt(1 - N)", "untried_first": False}
    recording = record(experiment(formula, steps=8, arms=3))
    assert recording["why"].tolist() == [Why.SCORE] * 6 + [Why.NO_SCORE] * 2
    assert recording["tied"].tolist() == [3, 2, 1, 3, 2, 1, 3, 3]


def test_an_arm_that_left_the_window_is_not_called_untried():
    recording = record(experiment({"kind": "sliding_ucb", "window": 8}, means=[0, 9]))
    absent = [t for t in range(8, 60) if recording["arm"][t] not in recording["arm"][t - 8 : t]]
    assert absent
    assert np.flatnonzero(recording["why"] == Why.FORGOTTEN).tolist() == absent


class Silent(Strategy):
    def choose(self, t):
        return np.zeros(self.runs, int)


class Muddled(Silent):
    def explain(self, t):
        return {"bonus": 1.0, "probability": "high", "epsilon": 0.5}


class Contrary(UCB1):
    def choose(self, t):
        return self.indices(t).argmin(0)


@pytest.mark.parametrize("plugin", [Silent, Muddled, Contrary])
def test_no_reason_is_made_up_for_a_plugin(plugin):
    shown = Experiment((plugin(),), steps=30)
    reasons = reasons_of(plugin(), trace_run(shown, 0, 0, range(1, 30)))
    assert set(reasons.why) == {Why.UNEXPLAINED}
    assert set(reasons.tied) == {1}


@pytest.mark.parametrize(("steps", "arms"), [(1, 2), (1000, 10), (1001, 10), (100_000, 10), (12_345, 1000)])
def test_recordings_cover_every_step_and_none_is_long(steps, arms):
    shown = experiment("ucb1", steps=steps, arms=arms)
    recordings = [frames_of(shown, stretch) for stretch in range(Replay(shown, 0, (0,)).stretches)]
    assert {step for frames in recordings for step in frames} == set(range(steps))
    assert recordings[0][-1] == steps - 1
    assert max(map(len, recordings)) <= stretch_length(shown) + 200


def test_a_later_stretch_agrees_with_the_opening_samples():
    shown = experiment("thompson", steps=2200, arms=3, drift=0.01)
    opening, stretch = record(shown), record(shown, stretch=2)
    common, here, there = np.intersect1d(opening["step"], stretch["step"], return_indices=True)
    assert len(common) > 10
    for name in opening:
        assert (opening[name][here] == stretch[name][there]).all()


def test_a_thousand_arms_stay_light_and_keep_the_chosen_and_the_best_in_view():
    replay = Replay(experiment("ucb1", "thompson", steps=1500, arms=1000), 0, (0, 1))
    recordings = RunRecording.compute(replay.pieces(), lambda share: None)
    for recording in recordings:
        assert all(len(set(row)) == SHOWN_ARMS for row in recording["shown"])
        assert (recording["shown"] == recording["arm"][:, None]).any(1).all()
        assert recording["best"].any(1).all()
    assert len(json.dumps(replay.player_data(Texts(), recordings))) < 200_000


def test_huge_values_keep_their_digits_in_transit():
    recording = record(
        experiment({"kind": "discounted_ucb", "gamma": 1e-6}, means=[1e8 + k for k in range(12)])
    )
    assert (unpacked(packed(recording)["mean"]) == recording["mean"].ravel()).all()
    assert (unpacked(packed(recording)["bonus"]) == recording["bonus"].ravel()).all()


def test_the_page_shows_the_linked_run_and_names_its_winner():
    shown = experiment("uniform", "softmax", "ucb1", means=[0, 3])
    app = open_app("replay", shown, run="7", a="0", b="2", step="12")
    totals = [outcome.total_reward[7] for outcome in simulate(shown).outcomes]
    assert [unpacked(recording["total_reward"])[-1] for recording in player(app)["opening"]] == [
        totals[0],
        totals[2],
    ]
    assert player(app)["cue"][1] == 12
    assert "Seed 7 goes to UCB1." in text(app)
    assert f"{totals[2]:.0f} against {totals[0]:.0f} for Uniform random" in text(app)


def test_another_strategy_keeps_the_step_and_another_seed_starts_over():
    app = open_app("replay", experiment("uniform", "softmax", "ucb1"), step="12")
    labelled(app.selectbox, "Second strategy").select("Softmax").run()
    assert [style["name"] for style in player(app)["styles"]] == ["Uniform random", "Softmax"]
    assert player(app)["cue"][1] == 12
    labelled(app.number_input, "Seed (0 to 39)").set_value(3).run()
    assert player(app)["cue"][1] == 1
    assert app.session_state["visit"].page_params["replay"] == {"a": "0", "b": "1", "run": "3"}
    labelled(app.number_input, "Seed (0 to 39)").set_value(40).run()
    assert plain(app.error[0].value) == "This experiment has seeds 0 to 39."


def test_one_strategy_and_a_draw_in_indonesian():
    assert "Pada seed 0, UCB1 mengumpulkan" in text(open_app("replay", experiment("ucb1"), lang="id"))
    assert "Seed 0 berakhir seri." in text(open_app("replay", experiment("ucb1", "ucb1"), lang="id"))


def test_outdated_parameters_fall_back_with_a_notice_and_nonsense_is_named():
    app = open_app("replay", experiment("ucb1"), run="400", b="3", step="999")
    assert len(app.toast) == 3
    assert "On seed 0" in text(app)
    assert 'sets run to "-1"' in plain(open_app("replay", experiment("ucb1"), run="-1").error[0].value)


def test_a_long_run_waits_for_a_click():
    app = open_app("replay", experiment("ucb1", "uniform", steps=100_000))
    assert labelled(app.button, Texts()("work.run"))
    assert not boards(app)


def test_the_identity_follows_the_last_digit_of_the_last_arm():
    one, other = (Replay(experiment("ucb1", means=[0] * 9 + [last]), 0, (0,)) for last in (1, 1 + 1e-9))
    assert one.identity != other.identity
