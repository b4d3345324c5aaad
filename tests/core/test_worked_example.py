import numpy as np
import pytest

from bandit_core.worked_example import example_experiment, worked_example


def test_it_gives_the_lessons_digits():
    result = worked_example()
    assert [f"{outcome.total_reward[0] / 1000:.4f}" for outcome in result.outcomes] == ["2.0399", "2.0953"]
    assert result.experiment.bandit.means[:4] == pytest.approx([1.7641, 0.4002, 0.9787, 2.2409], abs=5e-5)


@pytest.mark.parametrize("seed", [0, 7])
def test_its_figures_agree_with_its_pulls(seed):
    result = worked_example(seed)
    means = np.array(result.experiment.bandit.means)
    for outcome in result.outcomes:
        assert outcome.pulls.sum() == 1000
        assert outcome.regret[0] == pytest.approx(outcome.pulls @ (means.max() - means))
        assert outcome.optimal_pulls[0] == outcome.pulls[means.argmax()]
        assert outcome.final_means.mean.tolist() == means.tolist()
    assert result.outcomes[1].pulls.min() >= 1


def test_another_seed_draws_other_arms():
    assert example_experiment(1).bandit != example_experiment(0).bandit
