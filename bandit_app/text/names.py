"""What strategies, parameters, arms and errors are called in a language. All of it is plain text."""

from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

from bandit_app.text.formulas import refusal_text
from bandit_app.text.i18n import Texts, UserError
from bandit_core import Experiment, ExperimentError, StepSize, Strategy, Thompson
from bandit_core.document.bandit import Bandit
from bandit_core.document.no_effect import NoEffectSetting
from bandit_core.document.own_bandit import WORLD_PREFIX, OwnBandit
from bandit_core.document.parameters import Parameter
from bandit_core.formula.mistakes import FormulaError
from bandit_core.formula.parameter import Expression
from bandit_core.strategies.epsilon import STARTING_ESTIMATE, UNBIASED
from bandit_core.strategies.linear import PERSONALISE, RIDGE

Kind = Strategy | type[Strategy]
_SHARED: dict[Parameter[Any], str] = {STARTING_ESTIMATE: "epsilon", UNBIASED: "epsilon"}
_SHARED |= {RIDGE: "linear", PERSONALISE: "linear"}
_SHARED |= dict.fromkeys(Thompson.parameters.values(), Thompson.kind)


def shortened(text: str, width: int) -> str:
    """Cut in the middle, because similar names usually differ at their ends."""
    return text if len(text) <= width else f"{text[: width // 2]}…{text[width // 2 + 1 - width :]}"


def told_apart(names: Sequence[str], width: int) -> list[str]:
    """Shortened names. Those that would then look alike show the part in which they differ."""
    short = [shortened(name, width) for name in names]
    for alike in (text for text, count in Counter(short).items() if count > 1):
        places = [place for place, text in enumerate(short) if text == alike]
        shared = commonprefix([names[place] for place in places])  # noqa: RUF071 (not paths)
        start = max(shared.rfind(" ") + 1, len(shared) - width // 3)
        for place in places:
            rest = names[place][start:]
            short[place] = "…" * (start > 0) + (rest if len(rest) < width else rest[: width - 2] + "…")
    counts = Counter(short)
    return [text if counts[text] == 1 else name for name, text in zip(names, short, strict=True)]


def title(t: Texts, strategy: Kind) -> str:
    return t.get(f"strategies.{strategy.kind}.title", strategy.title)


def parameter_text(t: Texts, strategy: Kind, name: str, part: str = "label") -> str:
    """A parameter's ``label``, ``symbol`` or ``help``. A plugin's parameters go by their own names."""
    fallback = "" if part == "help" else name.replace("_", " ")
    return t.get(f"{parameter_key(strategy, name)}.{part}", fallback)


def parameter_key(strategy: Kind, name: str) -> str:
    """Where its texts are. A parameter that several kinds share has one set of them."""
    parameter = strategy.parameters[name]
    if isinstance(parameter, StepSize):
        return "strategies.step_size"
    return f"strategies.{_SHARED.get(parameter, strategy.kind)}.{name}"


def value_text(t: Texts, value: Any) -> str:
    if value is None or isinstance(value, bool | str):
        return t.get(f"strategies.value.{str(value).lower()}", str(value))
    return t.short(value)


def setting_text(t: Texts, strategy: Strategy, name: str) -> str:
    """Such as "c = 2", "sample averages" or "without baseline"."""
    value, symbol = strategy.settings[name], parameter_text(t, strategy, name, "symbol")
    if isinstance(value, bool):
        return t("strategies.with" if value else "strategies.without", name=symbol)
    if isinstance(strategy.parameters[name], Expression):
        return f"{symbol} = {value}"
    if value is None or isinstance(value, str):
        return value_text(t, value)
    return f"{symbol} = {value_text(t, value)}"


def labels(t: Texts, experiment: Experiment) -> list[str]:
    return experiment.labels(lambda s: title(t, s), lambda s, name: setting_text(t, s, name))


def live_parameters(strategy: Kind, bandit: Bandit) -> list[Parameter[Any]]:
    """The parameters that have an effect on this bandit."""
    return [p for p in strategy.parameters.values() if p.suits(bandit)]


def setting_label(t: Texts, name: str) -> str:
    """Of a bandit or an experiment. The parameters of a plugin's world go by their own names."""
    return t.get(f"controls.{name}.label", name.removeprefix(WORLD_PREFIX).replace("_", " "))


def arm_names(t: Texts, bandit: Bandit) -> list[str]:
    """Arms are numbered from 1 on screen."""
    given = bandit.names or [""] * bandit.arms
    return [name or t("charts.arm", number=arm) for arm, name in enumerate(given, 1)]


def segment_names(t: Texts, bandit: Bandit) -> list[str]:
    segments = enumerate(bandit.segments or (), 1)
    return [segment.name or t("charts.segment", number=number) for number, segment in segments]


def _own_world_text(t: Texts, bandit: OwnBandit) -> str:
    settings = (f"{name} = {value_text(t, value)}" for name, value in bandit.world.settings.items())
    return ", ".join([bandit.world.title, *settings])


def world_text(t: Texts, experiment: Experiment) -> str:
    """Such as "10 Gaussian arms · noise 1 · 1,000 steps · 500 seeds"."""
    bandit = experiment.bandit
    noise = "own_noise" if isinstance(bandit.noise, tuple) else "noise"
    shape = bandit.parameters["beta_shape"]
    shaped = shape.suits(bandit) and bandit.beta_shape != shape.default
    own = isinstance(bandit, OwnBandit) and _own_world_text(t, bandit)
    facts = {
        "world": own,
        "arms" if own else bandit.rewards: bandit.arms,
        "segments": len(bandit.segments or ()),
        "features": bandit.features,
        "drawn": not (own or bandit.lists_means),
        "shuffle_start": bandit.lists_means and bandit.shuffle_start,
        "beta_shape": shaped
        and ("; " if t.separators[0] == "," else ", ").join(map(t.short, bandit.beta_shape)),
        noise: bandit.offers("noise") and bandit.noise,
        bandit.noise_shape: bandit.noise_shape != "normal",
        "changes": sum(change.step < experiment.steps for change in bandit.changes or ()),
        "drift": bandit.drift,
        "shuffle_every" if bandit.shuffle_every > 1 else "shuffle_always": bandit.shuffle_every,
        "batch": bandit.batch > 1 and bandit.batch,
        "delay": bandit.delay,
        "steps": experiment.steps,
        "score_from": experiment.score_from,
        "runs": experiment.runs,
        "seed": experiment.seed and str(experiment.seed),
    }
    return " · ".join(t(f"controls.fact.{name}", value=value) for name, value in facts.items() if value)


def no_effect_text(t: Texts, experiment: Experiment, unused: NoEffectSetting, *, by_key: bool = False) -> str:
    """Such as "Noise has no effect on Bernoulli arms." ``by_key`` names the setting as a document does."""
    name, position = unused.parameter.name, unused.position
    if by_key:
        setting = unused.field
    elif position is None:
        setting = t(f"controls.{name}.label")
    else:
        label = parameter_text(t, experiment.strategies[position], name)
        setting = t("no_effect.of_strategy", strategy=labels(t, experiment)[position], setting=label)
    condition = t.get(f"no_effect.condition.{unused.condition.name}", unused.condition.text)
    return t("no_effect.sentence", setting=setting, condition=condition)


def error_text(t: Texts, error: UserError | ExperimentError) -> str:
    if isinstance(error, UserError):
        return error.text(t)
    if isinstance(error, FormulaError):
        return refusal_text(t, error)
    allowed = t(f"error.allowed.{error.rule}", **error.limits)
    key = "error.unknown_key" if error.rule == "unknown_key" else "error.bad_value"
    return t(key, field=error.field, value=error.value, allowed=allowed)
