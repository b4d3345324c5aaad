"""Whether personalising would pay, on made-up tables whose truth is known."""

from dataclasses import replace

import numpy as np
import pytest

from bandit_app.features.your_data.personalising import VISITORS, Personalising
from bandit_app.features.your_data.segment_world import MOST_STEPS, Audience, as_world, believed_means
from bandit_app.features.your_data.segmented import Segmented
from bandit_app.tables import Segment
from bandit_app.text.i18n import Texts
from bandit_app.work.budget import CLICK_SECONDS
from bandit_core import simulate
from bandit_core.worlds.segments import single_arm_loss
from tests.support.your_data import counted, fitted_arms, measured

SIZE, SD = 2000, 3.0  # of an arm in a segment; the second for amounts
TRUTHS = {
    "rates": {
        "alike": [[0.1, 0.1, 0.1]] * 4,
        "levels": [[0.01, 0.011, 0.012], [0.1, 0.11, 0.12], [0.5, 0.53, 0.56]],
        "winners": [[0.12, 0.08, 0.05], [0.1, 0.14, 0.2]],
    },
    "amounts": {
        "alike": [[20, 20, 20]] * 4,
        "levels": [[20, 20.1, 20.2], [100, 100.1, 100.2], [5000, 5001, 5002]],
        "winners": [[20.6, 20.3, 20], [100, 100.4, 100.8]],
    },
}
every_kind = pytest.mark.parametrize("kind", TRUTHS)
every_direction = pytest.mark.parametrize("lower", [False, True])


def audience_of(kind, means, lower=False):
    def fit(row, size):
        if kind == "rates":
            return counted(*((mean * size, size) for mean in row))
        return measured(*((size, mean, SD) for mean in row))

    segments = tuple(Segment(f"S{number}", fit(row, SIZE).arms) for number, row in enumerate(means))
    whole = replace(fit(np.mean(means, 0), SIZE * len(means)), segment_column="device", segments=segments)
    return Audience.of(Segmented(fitted_arms(whole, lower=lower), 0.0))


def sampled(kind, truth, lower, tables):
    random, means = np.random.default_rng(0), np.array(TRUTHS[kind][truth])
    for _ in range(tables):
        seen = (
            random.binomial(SIZE, means) / SIZE if kind == "rates" else random.normal(means, SD / SIZE**0.5)
        )
        yield audience_of(kind, seen, lower)


def gain_of(audience, visitors):
    question = Personalising(audience, visitors)
    return question.gain([simulate(each.experiment, recorders=()).outcomes[0] for each in question.pieces()])


@pytest.mark.slow
@every_kind
@every_direction
@pytest.mark.parametrize("truth", ["alike", "levels"])
def test_segments_with_one_best_arm_are_promised_nothing(kind, lower, truth):
    worlds = [as_world(audience, 1500) for audience in sampled(kind, truth, lower, 40)]
    assert sum(len({segment.means for segment in world.bandit.segments}) > 1 for world in worlds) <= 2
    assert all(simulate(world, recorders=()).verdict.winner != 0 for world in worlds[:3])


@pytest.mark.slow
@every_kind
@every_direction
def test_different_winners_are_priced_near_their_truth_and_personalising_wins(kind, lower):
    merits = np.array(TRUTHS[kind]["winners"]) * (-1 if lower else 1)
    truth = merits.max(1).mean() - merits.mean(0).max()
    audiences = list(sampled(kind, "winners", lower, 40))
    # Where two arms tie overall, the luckier one sets the price, which is then too low.
    assert 0.85 < np.mean([each.single_arm_loss for each in audiences]) / truth < 1.05
    assert gain_of(audiences[0], 10**7).mean == pytest.approx(10**7 * audiences[0].single_arm_loss, rel=0.05)
    assert simulate(as_world(audiences[0], 4000), recorders=()).verdict.winner == 0


@pytest.mark.slow
@every_kind
def test_visitors_in_groups_gain_what_they_do_one_by_one(kind):
    audience = audience_of(kind, TRUTHS[kind]["winners"])
    seeing, blind = simulate(as_world(audience, 10_000), recorders=()).regrets
    assert gain_of(audience, 10_000).mean == pytest.approx(blind.mean - seeing.mean, rel=0.1)


@pytest.mark.slow
def test_a_small_difference_pays_only_with_enough_traffic():
    audience = audience_of("rates", [[0.15, 0.05]] * 7 + [[0.08, 0.12]])
    few, many = (gain_of(audience, visitors) for visitors in (1000, 100_000))
    assert few.excludes_zero and many.excludes_zero and few.mean < 0 < many.mean
    assert "would not pay" in Personalising(audience, 1000).sentence(Texts(), few, False).headline
    assert "fewer" in Personalising(audience, 100_000).sentence(Texts(), many, True).evidence


def test_a_fraction_of_a_conversion_is_no_gain():
    audience = audience_of("rates", [[0.3, 0.1], [0.1, 0.3]])
    gain = gain_of(audience, 10)
    assert gain.excludes_zero and 0 < gain.mean < 1
    assert "break even" in Personalising(audience, 10).sentence(Texts(), gain, False).headline


@pytest.mark.slow
def test_no_segment_is_dropped():
    audience = audience_of("rates", [[0.2, 0.1]] * 13 + [[0.1, 0.2]] * 2)
    world = as_world(audience, 10**6)
    assert (world.steps, world.bandit.segments[-1].name) == (MOST_STEPS, "S11 +3")
    assert sum(segment.share for segment in world.bandit.segments) == 30 * SIZE
    assert gain_of(audience, 10**8).mean == pytest.approx(10**8 * 0.1 * 2 / 15, rel=0.1)


@pytest.mark.parametrize("visitors", VISITORS)
def test_any_traffic_is_answered_without_a_click(visitors):
    audience = audience_of("rates", [[0.2, 0.1, 0.1, 0.1, 0.1]] * 6 + [[0.1, 0.2, 0.1, 0.1, 0.1]] * 6)
    assert sum(piece.seconds for piece in Personalising(audience, visitors).pieces()) < CLICK_SECONDS


def test_a_reversal_between_segments_that_rarely_buy_is_kept():
    rates = np.array([[0.01, 0.04], [0.04, 0.01], [0.4, 0.4], [0, 0]])
    means = [segment.means for segment in as_world(audience_of("rates", rates), 100).bandit.segments]
    assert np.array(means) == pytest.approx(rates, abs=0.001)


def test_a_real_difference_does_not_vouch_for_the_noise_in_other_segments():
    truth, sizes = np.array([[0.2, 0.1], [0.1, 0.2], *[[0.1, 0.1]] * 10]), np.full((12, 2), 1000)
    tables = np.random.default_rng(0).binomial(sizes, truth, (200, 12, 2)) / sizes
    believed = np.array([believed_means(each, sizes, (each * (1 - each)).mean(1)) for each in tables])
    raw, kept = ((each.max(2).sum(1) - each.sum(1).max(1)).mean() for each in (tables, believed))
    assert raw > 0.125 and 0.085 < kept < 0.1  # the truth is 0.1


def test_the_gap_between_segments_is_noise_to_neither_learner():
    world = as_world(audience_of("amounts", [[20, 21], [101, 100]]), 100)
    assert world.bandit.noise == pytest.approx((SD, SD))
    assert [sum(segment.means) for segment in world.bandit.segments] == [0, 0]
    assert single_arm_loss(world.bandit) == pytest.approx(0.5, rel=0.02)


def test_an_arm_that_a_segment_never_met_is_filled_in_from_the_others():
    means, sizes = np.array([[1.0, 2, 4], [2, 3, 0]]), np.array([[1.0, 1, 1], [1, 1, 0]])
    assert believed_means(means, sizes, np.array([1.0, 9]))[1] == pytest.approx([2, 3, 5])
