"""Made-up tables for Decide and Plan, and checks that both need."""

from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from bandit_app.features.your_data.fitted_arms import FittedArms
from bandit_app.tables.fit.result import Arm, Fit, arms_of, bernoulli_arm
from bandit_app.tables.fit.totals import Totals
from bandit_app.text.i18n import Texts

HOSTILE = "=1+1 <b>x</b> ![i](x) %{y}"
# The four arms of 180, 187, 208 and 206 in 1,000, as the first release wrote them into a link.
RELEASED_ARMS = "1.ePnVHBZXq8aRZGBBDfSShQ6IMAeSQL-CSbNYfIkAnFLB0QTyHCoRWwsAKQkdxg"
# Two dates, with 2,000 of 99,000 against 23 of 1,000 and then 500 against 600 of 50,000, likewise.
RELEASED_DATED_ARMS = (
    "1.ePnVHBZXdZI9DsIwDIXvwlwix3F-fAk4QJSJtlKljggGxN15DrSwoAyWnx07dr7HH2S2VRsLFEpJHk8VDhy0DCayeCXKAcORkL"
    "QfLM7riAqn6W5IdG77p4nasNFGNlTmebpclxvAqzGoRpcE_4lemXXAtkidcNbsE3EsuDFiH70-QzhSOFJGm90ph56zrIC11qrWDY"
    "D5btpQsd4ufGyDVPktcdgy4KQ96jWqi_o9aWB2kj2CokZvVHaltfZ8AReuUIc"
)


def _name(arm):
    return "ABCDEFGH"[arm] if arm < 8 else f"arm {arm}"


def counted(*arms, names=()):
    """An arm is its successes and trials."""
    names = [*names, *map(_name, range(len(names), len(arms)))]
    return Fit(
        "bernoulli", tuple(bernoulli_arm(name, n, s / n) for name, (s, n) in zip(names, arms, strict=True))
    )


def measured(*arms):
    """An arm is its count, mean and standard deviation."""
    return Fit("gaussian", tuple(Arm(_name(index), *arm) for index, arm in enumerate(arms)))


def dated(trials, successes, names=("Old", "New")):
    trials, successes = np.array(trials, float), np.array(successes, float)
    totals = Totals(trials, successes, successes * (1 - successes / np.maximum(trials, 1)))
    dates = tuple(str(np.datetime64("2025-03-07") + day) for day in range(len(trials)))
    return Fit(
        "bernoulli",
        arms_of(True, names, totals.within(True)),
        dates=dates,
        daily=totals,
        within_dates=True,
    )


def fitted_arms(fit, language="en", lower=False):
    return FittedArms(
        Texts(language), replace(fit, lower_is_better=lower or fit.lower_is_better), fit.control
    )


def check_shown(panels, *texts):
    """The figures are valid, no name has become markup, and no figure is missing."""
    for view in (view for panel in panels for view in panel.views.values()):
        go.Figure(view)
        drawn = [trace | {"meta": None} for trace in view["data"]]  # meta is plain text, for downloads
        assert "<b>x" not in repr([drawn, view["layout"]["xaxis"], view["layout"]["yaxis"]])
    for text in texts:
        assert not {"nan", "inf", "∞", "none"} & set(text.lower().replace("%", " ").split())
