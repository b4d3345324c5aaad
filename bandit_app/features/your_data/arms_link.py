"""Fitted arms as a link parameter. Nothing else of a table goes in: no cell, header or file name."""

from dataclasses import replace

from bandit_app import links
from bandit_app.tables import Arm, Fit
from bandit_app.tables.summaries import bernoulli_arm
from bandit_app.tables.trust import thinness_warnings
from bandit_app.text.i18n import UserError
from bandit_core.bandit import Bandit

KEYS = {"rewards", "means", "noise", "names", "counts"}
MAX_COUNT = 10**20


def encode_arms(fit: Fit) -> str:
    return links.pack(fit.bandit() | {"counts": [arm.count for arm in fit.arms]})


def decode_arms(token: str) -> Fit:
    """The arms, with the warnings that follow from their counts.

    Raises ``UserError`` or ``ExperimentError`` for a token that ``encode_arms`` did not make.
    """
    document = links.unpack(token)
    if not isinstance(document, dict) or set(document) | {"noise"} != KEYS:
        raise UserError("link.not_a_link")
    counts = document.pop("counts")
    bandit = Bandit.from_dict(document)
    if not (bandit.means and bandit.names and isinstance(counts, list) and len(counts) == bandit.arms):
        raise UserError("link.not_a_link")
    if not all(count is None or (type(count) is int and 0 < count < MAX_COUNT) for count in counts):
        raise UserError("link.not_a_link")
    if bandit.bernoulli:
        fit = Fit("bernoulli", tuple(map(bernoulli_arm, bandit.names, counts, bandit.means)))
    else:
        sds = bandit.noise if isinstance(bandit.noise, tuple) else [bandit.noise] * bandit.arms
        fit = Fit("gaussian", tuple(map(Arm, bandit.names, counts, bandit.means, sds)))
    return replace(fit, warnings=tuple(thinness_warnings(fit)))
