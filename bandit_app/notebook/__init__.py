"""Compare, Tune, Decide and Plan for a notebook, without Streamlit. ``docs/library.md`` describes them."""

import sys
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from bandit_app.charts.comparison import Comparison
from bandit_app.features.studies import running
from bandit_app.features.your_data.advice import Advice
from bandit_app.features.your_data.contest import Contest, usual_truth
from bandit_app.features.your_data.outlook import Outlook
from bandit_app.notebook import outcomes, reading
from bandit_app.notebook.ab_test import DecisionReport, PlanReport
from bandit_app.notebook.display import in_notebook
from bandit_app.notebook.match import Match
from bandit_app.notebook.tuning import Tuning
from bandit_app.text.i18n import LANGUAGES, Texts
from bandit_app.work.packing import Packing
from bandit_app.work.progress import progress_bar
from bandit_core import NoEffectWarning, World
from bandit_core.ab_test.plan import Plan
from bandit_core.document import checks
from bandit_core.document.no_effect import NoEffectSetting, no_effect_settings
from bandit_core.engine.recorders import FOR_CHARTS
from bandit_core.engine.simulation import Progress, simulate_each

__all__ = ["DecisionReport", "Match", "PlanReport", "Tuning", "compare", "decide", "plan", "tune"]

QUIET_SECONDS = 1.0  # work that ends sooner shows no bar


def compare(
    strategies: reading.Source,
    *,
    bandit: Mapping[str, Any] | World | None = None,
    steps: int | None = None,
    runs: int | None = None,
    seed: int | None = None,
    score_from: int | None = None,
    executor: Executor | None = None,
    progress: bool | Progress = True,
    language: str = "en",
) -> Match:
    """Play strategies against each other, as the Compare page does.

    Each strategy is a kind, its document, a class or an instance. In place of the list, give a link, an
    experiment, its document or its file. What is left out comes from that, or else is the default.
    """
    t = _texts(language)
    world = {"bandit": bandit, "steps": steps, "runs": runs, "seed": seed, "score_from": score_from}
    experiment, _ = reading.read(strategies, world)
    _warn_of(no_effect_settings(experiment))
    with _reporting(t, progress) as report:
        (result,) = simulate_each([experiment], FOR_CHARTS, _sending_classes(executor), report)
    return Match(Comparison.of(t, result))


def tune(
    strategies: reading.Source,
    *,
    bandit: Mapping[str, Any] | World | None = None,
    steps: int | None = None,
    runs: int | None = None,
    seed: int | None = None,
    score_from: int | None = None,
    executor: Executor | None = None,
    progress: bool | Progress = True,
    language: str = "en",
    **parameters: Any,
) -> Tuning:
    """Find each strategy's best setting and confirm it on fresh seeds, as the Tune page does.

    A list, as in ``c=[0.5, 1, 2]``, is tried for every strategy that has that parameter, and a single value
    is set. A strategy without a list gets Tune's own values for its main parameter. The rest is as in
    ``compare``, and a link or file of Tune brings its study.
    """
    t = _texts(language)
    world = {"bandit": bandit, "steps": steps, "runs": runs, "seed": seed, "score_from": score_from}
    experiment, stored = reading.read(strategies, world)
    study = reading.study_of(experiment, stored, parameters)
    _warn_of(running.settings_without_effect(experiment, study))
    with _reporting(t, progress) as report:
        return Tuning(t, running.play_study(experiment, study, _sending_classes(executor), report))


def decide(
    table: outcomes.Source,
    *,
    floor: float | None = None,
    control: str | None = None,
    language: str = "en",
    **options: Any,
) -> DecisionReport:
    """Which arm is best, tomorrow's split, and whether to stop, as ``bandit-arena decide`` says.

    ``table`` is a DataFrame, a Series or a path. ``options`` are the flags, such as ``lower_is_better=True``.
    """
    return DecisionReport(Advice.of(outcomes.fitted(_texts(language), table, control, options), floor))


def plan(
    table: outcomes.Source,
    visitors: int,
    days: int,
    *,
    hours: int = Plan.hours,
    seeds: int = Plan.seeds,
    delay_days: float = Plan.delay_days,
    floor: float = Plan.floor,
    stop: bool = Plan.stop,
    truth: str | None = None,
    control: str | None = None,
    progress: bool | Progress = True,
    language: str = "en",
    **options: Any,
) -> PlanReport:
    """What a bandit would gain over an even split at ``visitors`` a day, as ``bandit-arena plan`` says."""
    t = _texts(language)
    arms = outcomes.fitted(t, table, control, options)
    contest = Contest.of(
        arms, Plan(visitors, days, hours, seeds, delay_days, floor, stop, truth or usual_truth(arms))
    )
    with _reporting(t, progress) as report:
        return PlanReport(Outlook(arms, contest, contest.forecasts(report)))


def _texts(language: str) -> Texts:
    return Texts(checks.choice("language", language, LANGUAGES))


def _warn_of(settings: Iterable[NoEffectSetting]) -> None:
    for setting in settings:
        warnings.warn(str(setting), NoEffectWarning, stacklevel=3)


def _reporting(t: Texts, progress: bool | Progress) -> AbstractContextManager[Progress]:
    if callable(progress):
        return nullcontext(progress)
    stream = sys.stdout if in_notebook() else sys.stderr  # a notebook paints standard error red
    return progress_bar(t, disable=not progress, delay=QUIET_SECONDS, file=stream, ncols=80)


def _sending_classes(executor: Executor | None) -> Executor | None:
    """A process pool finds a class by its name, which there is missing or means an earlier definition."""
    return Packing(executor) if isinstance(executor, ProcessPoolExecutor) else executor
