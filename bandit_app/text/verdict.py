"""The verdict in words. Every name and number comes from the result."""

from collections.abc import Sequence
from typing import NamedTuple

from bandit_app.text.i18n import Texts, decimals_for
from bandit_core import Result
from bandit_core.document.experiment import MAX_RUNS
from bandit_core.stats.intervals import MIN_RUNS, Estimate
from bandit_core.stats.typical import Spread
from bandit_core.stats.verdict import Pair, Verdict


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


def spread_texts(t: Texts, spread: Spread, decimals: int) -> list[str]:
    """The cells under ``spread_headings``."""
    return ["" if value is None else t.number(value, decimals) for value in spread]


def spread_headings(t: Texts) -> list[str]:
    return [t(f"verdict.column.{name}") for name in Spread._fields]


def verdict_sentence(t: Texts, result: Result, labels: Sequence[str]) -> Sentence:
    verdict, decimals = result.verdict, regret_decimals(result)
    first = verdict.ranking[0]
    values: dict[str, object] = {"leader": labels[first], "runs": verdict.runs, "least": MIN_RUNS}
    if not verdict.pairs:
        regret = result.regrets[0]
        values |= {"regret": t.number(regret.mean, decimals), "interval": interval_text(t, regret, decimals)}
        case = "alone" if regret.interval else "alone_few"
    else:
        behind, needed = verdict.pair(_rival(verdict), first), seeds_needed(verdict)
        values |= {
            "rival": labels[behind.a],
            "gap": t.number(behind.difference.mean, max(decimals, decimals_for(behind.difference.mean, 1))),
            "interval": interval_text(t, behind.difference, decimals),
            "fooled": _share_text(t, behind.a_wins_share),
            "needed": needed or 0,
            "rival_seeds": behind.less_regret[0],
            "leader_seeds": behind.less_regret[1],
        }
        case = _case(verdict, behind, needed)
    evidence = [t(f"verdict.{case}.evidence", **values)]
    if case == "typical_loses":
        evidence.append(t("verdict.others_open", leader=labels[first], rival=labels[verdict.open_pairs[0].b]))
    if case.startswith("typical_"):
        evidence.append(t("verdict.settled_by" if needed else "verdict.hardly_settled", **values))
    return Sentence(t(f"verdict.{case}.headline", **values), " ".join(evidence))


def _rival(verdict: Verdict) -> int:
    """The strategy that the sentence sets against the one with the least mean regret."""
    if (typical := verdict.typical_winner) is not None and typical != verdict.ranking[0]:
        return typical
    # The sentence blames rare bad runs only if they are the reason against every rival.
    doubts = sorted(verdict.open_pairs, key=verdict.withheld)
    return doubts[0].b if doubts else verdict.ranking[1]


def _case(verdict: Verdict, behind: Pair, needed: int | None) -> str:
    """Which sentence applies. ``behind`` is the rival against the leader."""
    rival_is_typical = verdict.typical_winner == behind.a
    if verdict.runs < MIN_RUNS:
        return "few"
    if verdict.winner is not None:
        if rival_is_typical:
            return "split"
        return "on_average" if behind.a_wins_share >= 0.5 else "winner" if behind.a_wins_share else "sweep"
    if rival_is_typical and behind.difference.excludes_zero:
        return "typical_loses"
    if verdict.typical_winner is not None:
        return "typical_trails" if rival_is_typical else "typical_leads"
    if behind.always_tied:
        return "tied_so_far" if any(behind.missed(verdict.runs)) else "identical"
    if needed is None:
        return "hopeless"
    return "withheld" if verdict.only_guard_withholds else "close"


def seeds_needed(verdict: Verdict) -> int | None:
    """To settle an open verdict, rounded up to two digits. ``None`` if no experiment can have so many."""
    count = verdict.runs_to_settle()
    if count is None or count > MAX_RUNS:
        return None
    unit: int = 10 ** max(len(str(count)) - 2, 0)
    return -(-count // unit) * unit


def _share_text(t: Texts, share: float) -> str:
    return t.percent(share, 0 if share >= 0.01 else decimals_for(100 * share, 1))
