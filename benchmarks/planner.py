"""A plan's time at a thousand and at a million visitors a day: ``python -m benchmarks.planner``."""

from functools import partial

from bandit_app.features.your_data.contest import Contest
from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.tables.fit.result import Fit, bernoulli_arm
from bandit_app.text.i18n import Texts
from bandit_app.work.budget import CLICK_SECONDS
from bandit_core.ab_test.decision import decide
from bandit_core.ab_test.plan import Plan
from benchmarks.timing import fastest

RATES = 0.030, 0.032, 0.036, 0.033
OTHER_PLANS = {
    "hourly updates": Plan(10**6, 28, hours=1),
    "stopping rule, 365 days": Plan(1000, 365, stop=True),
    "after every visitor, 500 a day for 14 days": Plan(hours=0),
}


def main() -> None:
    fit = Fit(
        "bernoulli",
        tuple(bernoulli_arm(name, 20_000, rate) for name, rate in zip("ABCD", RATES, strict=True)),
    )
    arms = FittedArms(Texts(), fit, control=0)

    def seconds(plans: dict[str, Plan], rounds: int) -> dict[str, float]:
        jobs = {
            name: partial(Contest.of(arms, plan).forecasts, lambda share: None)
            for name, plan in plans.items()
        }
        return fastest(jobs, rounds)

    plans = {"thousand": Plan(1000, 28), "million": Plan(10**6, 28)}
    thousand, million = seconds(plans, 5).values()
    print(
        f"4 arms, 28 days, 1,000 seeds, five strategies: a million visitors a day take {million:.2f} s, "
        f"{million / thousand:.2f}× the time of a thousand. The page estimates "
        f"{Contest.of(arms, plans['million']).seconds:.2f} s, and asks for a click from {CLICK_SECONDS:g} s."
    )
    for name, taken in seconds(OTHER_PLANS, 1).items():
        print(f"{name}: {taken:.2f} s, estimated {Contest.of(arms, OTHER_PLANS[name]).seconds:.2f} s")
    print(f"one decision: {1000 * fastest({'': partial(decide, arms.samples)})['']:.1f} ms")


if __name__ == "__main__":
    main()
