"""The verdict in words. Every name and number comes from the result."""

from collections.abc import Sequence
from typing import NamedTuple

from bandit_app.text.i18n import Texts, decimals_for
from bandit_core import Result
from bandit_core.document.experiment import MAX_RUNS
from bandit_core.stats.intervals import MIN_RUNS, Estimate
from bandit_core.stats.verdict import Verdict


class Sentence(NamedTuple):
    """Plain text."""

    headline: str
    evidence: str


def regret_decimals(result: Result) -> int:
    """One precision for all of a result's regrets: three digits of the lowest that is not zero."""
    means = [float(outcome.regret.mean()) for outcome in result.outcomes]
    return decimals_for(min((mean for mean in means if mean > 0), default=0))


def interval_text(t: Texts, estimate: Estimate, decimals: int) -> str:
    """Such as "50 to 74", with more decimals if a bound would round to zero. Empty without an interval."""
    if not (bounds := estimate.interval):
        return ""
    decimals = max(decimals, *(decimals_for(bound, 1) for bound in bounds))
    return t("verdict.interval", low=t.number(bounds[0], decimals), high=t.number(bounds[1], decimals))


def verdict_sentence(t: Texts, result: Result, labels: Sequence[str]) -> Sentence:
    verdict, decimals = result.verdict, regret_decimals(result)
    first = verdict.ranking[0]
    values: dict[str, object] = {"leader": labels[first], "runs": verdict.runs, "least": MIN_RUNS}
    if not verdict.pairs:
        regret = result.regrets[0]
        values |= {"regret": t.number(regret.mean, decimals), "interval": interval_text(t, regret, decimals)}
        case = "alone" if regret.interval else "alone_few"
    else:
        # The reason given for no winner is the guard only if it is the reason against every rival.
        doubts = sorted(verdict.open_pairs, key=verdict.withheld)
        rival = doubts[0].b if doubts else verdict.ranking[1]
        behind = verdict.pair(rival, first)
        needed = seeds_needed(verdict)
        values |= {
            "rival": labels[rival],
            "gap": t.number(behind.difference.mean, max(decimals, decimals_for(behind.difference.mean, 1))),
            "interval": interval_text(t, behind.difference, decimals),
            "fooled": _share_text(t, behind.a_wins_share),
            "needed": needed or 0,
        }
        if verdict.runs < MIN_RUNS:
            case = "few"
        elif verdict.winner is not None:
            case = (
                "on_average" if behind.a_wins_share >= 0.5 else "winner" if behind.a_wins_share else "sweep"
            )
        elif behind.always_tied:
            case = "tied_so_far" if behind.lock_in else "identical"
        elif needed is None:
            case = "hopeless"
        else:
            case = "withheld" if verdict.only_guard_withholds else "close"
    return Sentence(t(f"verdict.{case}.headline", **values), t(f"verdict.{case}.evidence", **values))


def seeds_needed(verdict: Verdict) -> int | None:
    """To settle an open verdict, rounded up to two digits. ``None`` if no experiment can have so many."""
    count = verdict.runs_to_settle()
    if count is None or count > MAX_RUNS:
        return None
    unit: int = 10 ** max(len(str(count)) - 2, 0)
    return -(-count // unit) * unit


def _share_text(t: Texts, share: float) -> str:
    return t.percent(share, 0 if share >= 0.01 else decimals_for(100 * share, 1))
