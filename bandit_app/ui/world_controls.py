"""Controls for the bandit and for the size of the experiment, derived from their declarations."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from bandit_app.experiments import presets
from bandit_app.previews import Trial
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.ui import session, widgets
from bandit_app.ui.arms_editor import edit_arms
from bandit_app.ui.changes_editor import edit_changes
from bandit_app.ui.segments_editor import edit_segments
from bandit_app.ui.world_choice import first_seeds_means, world_choice
from bandit_core import Choice, Experiment, Flag, Whole
from bandit_core.document.arm_parameters import Change
from bandit_core.document.bandit import NOISE_SHAPES, REWARDS, Bandit
from bandit_core.document.own_bandit import WORLD_PREFIX, OwnBandit
from bandit_core.document.parameters import Parameter, Ranged

LISTED_FIRST = (
    "rewards",
    "segments",
    "means",
    "arms",
    "features",
    "shuffle_start",
    "beta_shape",
    "center",
    "spread",
    "noise",
    "noise_shape",
)


@dataclass
class Preferences:
    typed_numbers: bool = False


@dataclass
class _Earlier:
    """What a switch set aside, for when it is switched back."""

    rescaled: tuple[dict[str, Any], dict[str, Any]] | None = None  # the arms before and after
    fixed_bandit: Bandit | None = None


def _with_bandit(experiment: Experiment, **changes: Any) -> Experiment:
    return replace(experiment, bandit=replace(experiment.bandit, **changes))


def _with_size(experiment: Experiment, **changes: Any) -> Experiment:
    return replace(experiment.with_steps(changes.get("steps", experiment.steps)), **changes)


def edit_bandit(**changes: Any) -> None:
    session.set_experiment(_with_bandit(session.experiment(), **changes))


def _open_preset(name: str) -> None:
    """Going from one preset to another loses nothing, and needs no notice."""
    nothing_lost = presets.preset_name(session.experiment()) and not session.visit().undoable
    (session.set_experiment if nothing_lost else session.replace_experiment)(presets.PRESETS[name])


def preset_list(t: Texts) -> None:
    widgets.select(
        t("controls.preset"),
        presets.preset_name(session.experiment()),
        {name: t(f"presets.{name}.title") for name in presets.PRESETS},
        _open_preset,
        "preset",
        index=None,
        placeholder=t("controls.own_settings"),
    )


def world_controls(t: Texts) -> None:
    """Numbers are sliders, or fields for exact values. A closed section's controls are not drawn."""
    for name, controls in {"bandit": _bandit_controls, "size": _size_controls}.items():
        section = st.expander(t(f"controls.{name}"), key=f"{name}-section", on_change="rerun")
        if section.open:
            with section:
                controls(t, session.experiment())
    preferences = session.part(Preferences)
    set_typed = partial(setattr, preferences, "typed_numbers")
    widgets.bound(st.toggle, t("controls.typed"), preferences.typed_numbers, set_typed, "typed")


def _bandit_controls(t: Texts, experiment: Experiment) -> None:
    bandit = experiment.bandit
    world_choice(t, bandit)
    if isinstance(bandit, OwnBandit):
        for parameter in bandit.world.parameters.values():
            _world_setting(t, bandit, parameter)
    for name in dict.fromkeys([*LISTED_FIRST, *bandit.parameters]):
        if not bandit.offers(name):
            continue
        if name in _OWN_CONTROLS:
            _OWN_CONTROLS[name](t, bandit)
        elif isinstance(bandit.parameters[name], Ranged):
            _setting(t, bandit, name)


def _world_setting(t: Texts, bandit: OwnBandit, parameter: Parameter[Any]) -> None:
    name = WORLD_PREFIX + parameter.name

    def trial(experiment: Experiment, new: Any) -> Experiment:
        now = experiment.bandit
        if not isinstance(now, OwnBandit) or now.world.kind != bandit.world.kind:
            return experiment
        return replace(experiment, bandit=now.with_value(name, new))

    def apply(new: Any) -> None:
        session.set_experiment(trial(session.experiment(), new))

    label, value, key = names.setting_label(t, name), bandit.value_of(name), f"world-{parameter.name}"
    if isinstance(parameter, Choice):
        widgets.select(label, value, {option: option for option in parameter.options}, apply, key)
    elif isinstance(parameter, Flag):
        widgets.bound(st.toggle, label, value, apply, key)
    elif value is not None:
        _number(t, parameter, label, value, trial, key, hint=None)


def _size_controls(t: Texts, experiment: Experiment) -> None:
    _setting(t, experiment, "steps")
    _setting(t, experiment, "runs")
    _setting(t, experiment, "seed", span=None)
    _setting(t, experiment, "score_from", span=(0, experiment.steps * 9 // 10))


def _setting(t: Texts, owner: Bandit | Experiment, name: str, **options: Any) -> None:
    def trial(experiment: Experiment, new: float) -> Experiment:
        return (_with_bandit if isinstance(owner, Bandit) else _with_size)(experiment, **{name: new})

    label, value = t(f"controls.{name}.label"), getattr(owner, name)
    _number(t, owner.parameters[name], label, value, trial, name, **options)


def _number(
    t: Texts,
    parameter: Parameter[Any],
    label: str,
    value: float,
    trial: Trial,
    key: str,
    **options: Any,
) -> None:
    """A ``span`` replaces the declared slider's. One that is ``None`` or empty asks for a field."""

    def apply(new: float) -> None:
        session.set_experiment(trial(session.experiment(), new))

    assert isinstance(parameter, Ranged)
    span, whole = options.get("span", parameter.slider), isinstance(parameter, Whole)
    hint = options["hint"] if "hint" in options else t(f"controls.{parameter.name}.help")
    if session.part(Preferences).typed_numbers or not span or span[0] == span[1]:
        widgets.exact(label, value, apply, key, whole=whole, help=hint)
    else:
        widgets.slider(label, value, span, apply, key, log=parameter.log, whole=whole, trial=trial, help=hint)


def _rewards(t: Texts, bandit: Bandit) -> None:
    if bandit.features:  # their means are no chances
        return
    kinds = {rewards: t(f"controls.rewards.{rewards}") for rewards in REWARDS}
    widgets.select(t("controls.rewards.label"), bandit.rewards, kinds, _set_rewards, "rewards")


def _segments(t: Texts, bandit: Bandit) -> None:
    if not bandit.segments:
        return
    if st.button(t("controls.segments.open", count=len(bandit.segments)), "segments", width="stretch"):
        st.dialog(t("controls.segments.label"), width="medium")(edit_segments)(t)


def _features(t: Texts, bandit: Bandit) -> None:
    if bandit.features:
        _setting(t, bandit, "features")


def _noise_shape(t: Texts, bandit: Bandit) -> None:
    def apply(shape: str) -> None:
        edit_bandit(noise_shape=shape)

    shapes = {shape: t(f"controls.noise_shape.{shape}") for shape in NOISE_SHAPES}
    label, hint = t("controls.noise_shape.label"), t("controls.noise_shape.help")
    widgets.select(label, bandit.noise_shape, shapes, apply, "noise_shape", help=hint)


def _means(t: Texts, bandit: Bandit) -> None:
    label, hint = t("controls.drawn.label"), t("controls.drawn.help")
    widgets.bound(st.toggle, label, bandit.means is None, _draw_means, "drawn", help=hint)


def _arms(t: Texts, bandit: Bandit) -> None:
    if bandit.means is None:
        _setting(t, bandit, "arms")
    elif st.button(t("controls.arms_table.open", arms=bandit.arms), width="stretch"):
        st.dialog(t("controls.arms_table.title"), width="medium")(edit_arms)(t)


def _shuffle_start(t: Texts, bandit: Bandit) -> None:
    def apply(on: bool) -> None:
        edit_bandit(shuffle_start=on)

    label, hint = t("controls.shuffle_start.label"), t("controls.shuffle_start.help")
    widgets.bound(st.toggle, label, bandit.shuffle_start, apply, "shuffle_start", help=hint)


def _beta_shape(t: Texts, bandit: Bandit) -> None:
    def trial(position: int, experiment: Experiment, value: float) -> Experiment:
        shape = list(experiment.bandit.beta_shape)
        shape[position] = value
        return _with_bandit(experiment, beta_shape=shape)

    for position, (letter, value) in enumerate(zip("ab", bandit.beta_shape, strict=True)):
        label = t("controls.beta_shape.part", letter=letter)
        _number(t, bandit.parameters["beta_shape"], label, value, partial(trial, position), f"beta-{letter}")


def _noise(t: Texts, bandit: Bandit) -> None:
    if isinstance(bandit.noise, tuple):
        st.button(t("controls.same_noise"), on_click=edit_bandit, kwargs={"noise": _mean_noise(bandit)})
    else:
        _setting(t, bandit, "noise")


def _changes(t: Texts, bandit: Bandit) -> None:
    count = len(bandit.changes or ())
    label = t("controls.changes.edit", count=count) if count else t("controls.changes.add")
    if st.button(label, "changes", width="stretch"):
        fixed = bandit if bandit.means else replace(bandit, means=first_seeds_means(session.experiment()))
        st.dialog(t("controls.changes.title"), width="medium")(edit_changes)(t, fixed)


# Any other number gets a slider.
_OWN_CONTROLS: dict[str, Callable[[Texts, Bandit], None]] = {
    "rewards": _rewards,
    "segments": _segments,
    "features": _features,
    "noise_shape": _noise_shape,
    "means": _means,
    "arms": _arms,
    "shuffle_start": _shuffle_start,
    "beta_shape": _beta_shape,
    "noise": _noise,
    "changes": _changes,
}


def _mean_noise(bandit: Bandit) -> float:
    return float(np.mean(bandit.noise))


def _set_rewards(rewards: str) -> None:
    """Means that are no chances are stretched onto 0.1 to 0.9, in order. Switching back restores them."""
    bandit = session.experiment().bandit
    arms: dict[str, Any] = {name: getattr(bandit, name) for name in ("means", "changes", "segments")}
    lists = [bandit.means or (), *(each.means for each in bandit.changes or bandit.segments or ())]
    every_mean = [mean for means in lists for mean in means]
    earlier = session.part(_Earlier)
    rescaled, earlier.rescaled = earlier.rescaled, None

    def as_chances(means: Any) -> tuple[float, ...]:
        return tuple(np.interp(means, (min(every_mean), max(every_mean)), (0.1, 0.9)).round(4).tolist())

    if rewards == "gaussian" and rescaled and arms == rescaled[1]:
        arms = rescaled[0]
    elif rewards == "bernoulli" and not all(0 <= mean <= 1 for mean in every_mean):
        changes = tuple(Change(step, as_chances(means)) for step, means in bandit.changes or ())
        segments = tuple(each._replace(means=as_chances(each.means)) for each in bandit.segments or ())
        original, means = arms, bandit.means and as_chances(bandit.means)
        arms = {"means": means, "changes": changes or None, "segments": segments or None}
        earlier.rescaled = original, arms
        st.toast(session.texts()("controls.means_rescaled"))
    edit_bandit(rewards=rewards, noise_shape="normal", **arms)


def _draw_means(per_run: bool) -> None:
    """Turned off, it brings back the arms from before, or keeps those of the first run."""
    bandit = session.experiment().bandit
    earlier = session.part(_Earlier)
    if per_run:
        earlier.fixed_bandit = bandit
        edit_bandit(means=None, names=None, changes=None, noise=_mean_noise(bandit), shuffle_start=False)
        return
    before, earlier.fixed_bandit = earlier.fixed_bandit, None
    if before and (before.rewards, before.arms) == (bandit.rewards, bandit.arms):
        noise = before.noise if bandit.noise == _mean_noise(before) else bandit.noise
        kept = {name: getattr(before, name) for name in ("means", "names", "changes", "shuffle_start")}
        edit_bandit(noise=noise, **kept)
    else:
        edit_bandit(means=first_seeds_means(session.experiment()))
