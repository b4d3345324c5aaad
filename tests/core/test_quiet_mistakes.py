"""Input that could give a wrong result without a word: it is honoured, or there is a warning."""

import warnings

import pytest

from bandit_app.experiments import presets
from bandit_app.experiments.documents import read_experiment
from bandit_core import UCB1, Experiment, ExperimentError, NoEffectWarning, Number, Strategy, simulate
from bandit_core.document.no_effect import no_effect_settings
from tests.support.apps import experiment
from tests.support.command import bandit_arena


def regrets(played, **options):
    return [regret.mean for regret in simulate(played, **options).regrets]


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        *(("thompson", name) for name in ("prior_mean", "prior_sd", "sigma")),
        ("kl_ucb", "sigma"),
        *((None, name) for name in ("center", "spread", "noise")),
    ],
)
def test_a_setting_that_bernoulli_arms_ignore_is_kept_with_a_warning(kind, name):
    strategy, bandit = ({"kind": kind, name: 0.02}, {}) if kind else ("ucb1", {name: 0.02})
    with pytest.warns(NoEffectWarning, match=rf"\.{name} has no effect on Bernoulli arms") as caught:
        played = regrets(experiment(strategy, rewards="bernoulli", **bandit))
    assert [warning.filename for warning in caught] == [__file__]
    assert played == regrets(experiment(kind or "ucb1", rewards="bernoulli"))
    assert not list(no_effect_settings(experiment(strategy, **bandit)))


def test_no_preset_has_an_idle_setting():
    assert not [str(idle) for preset in presets.PRESETS.values() for idle in no_effect_settings(preset)]


def test_the_command_names_settings_without_effect_and_repeated_keys_and_still_runs():
    document = """{"bandit": {"rewards": "bernoulli", "center": 0.02}, "runs": 9, "runs": 2, "steps": 5,
                   "strategies": [{"kind": "ucb1", "c": 1, "c": 3}]}"""
    done = bandit_arena("run", "-", stdin=document)
    assert done.returncode == 0 and "2 seeds" in done.stdout
    assert done.stderr.splitlines() == [
        'Given more than once in the document: "c", "runs". Only the last value counts.',
        "bandit.center has no effect on Bernoulli arms.",
    ]


def test_a_repeated_key_is_a_warning_and_the_same_key_in_two_objects_is_not():
    with pytest.warns(NoEffectWarning, match='"steps"'):
        assert read_experiment(b'{"steps": 1, "steps": 2, "strategies": [{"kind": "ucb1"}]}').steps == 2
    with warnings.catch_warnings(action="error"):
        read_experiment(b'{"strategies": [{"kind": "ucb1"}, {"kind": "ucb1"}]}')


def test_a_plain_value_in_a_subclass_is_the_parameters_new_default():
    class Bold(UCB1):
        kind, c = "ucb1", 0.5  # the same kind has the same luck

    class Timid:
        c = 0.1

    class Mixed(Timid, Bold):
        pass

    assert (Bold().c, Bold(c=3).c, Mixed().c, UCB1().c) == (0.5, 3, 0.1, 2)
    assert Bold.parameters["c"].sweep == UCB1.parameters["c"].sweep
    assert regrets(Experiment([Bold()], steps=60)) == regrets(Experiment([UCB1(c=0.5)], steps=60))
    with pytest.raises(ExperimentError, match="c is -1; allowed: a number from 0"):
        type("Wrong", (UCB1,), {"c": -1})


def test_two_classes_of_one_kind_can_differ_in_their_parameters():
    old, new = type("Mine", (Strategy,), {}), type("Mine", (Strategy,), {"hope": Number(1, 0, 2)})
    assert Experiment([old(), new()]).labels() == ["Mine", "Mine, hope = 1"]
