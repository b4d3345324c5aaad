"""Links from a notebook to the dashboard, and back."""

import re
import warnings
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from bandit_app import links, settings, sharing
from bandit_app.features.studies.study import Study
from bandit_app.text.i18n import Texts, UserError
from bandit_core import Experiment, Strategy, World, register
from bandit_core.document.own_bandit import OwnBandit
from bandit_core.strategies import BUILT_IN

LOCAL_SITE = "http://127.0.0.1:8501"


def link_to(t: Texts, site: str | None, experiment: Experiment, study: Study | None = None) -> str:
    query = {"e": links.encode(experiment)}
    if study:
        query["study"] = links.pack(study.to_dict())
    if t.language != "en":
        query["lang"] = t.language
    if len(urlencode(query)) > links.MAX_QUERY:
        raise UserError("link.too_long", limit=links.MAX_QUERY)
    swept = [sweep.strategy for sweep in study.sweeps] if study else []
    world = [experiment.bandit.world] if isinstance(experiment.bandit, OwnBandit) else []
    _register_own(t, [*experiment.strategies, *swept, *world])
    address = sharing.site_address(site or settings.public_url() or LOCAL_SITE)
    return sharing.share_link(address, "tune" if study else "", query)


def _register_own(t: Texts, played: Iterable[Strategy | World]) -> None:
    """A link holds a kind and its parameters, never code. Here the kind can be looked up from now on."""
    own = dict.fromkeys(type(each) for each in played if type(each) not in BUILT_IN)
    for declared in own:
        register(declared)
    if own:
        classes = ", ".join(dict.fromkeys(declared.__name__ for declared in own))
        warnings.warn(t("notebook.link_needs_plugin", classes=classes), stacklevel=4)


def is_link(text: str) -> bool:
    """Whether it is an address or a link's token, and so no mistyped kind."""
    return bool(re.search(r"[/?]|^\s*\d+\.", text))


def document_in(link: str) -> Any:
    """The experiment's document, or from a link of Tune the document of a saved study."""
    if not re.search("[/?]", link):
        return links.unpack(link)
    query = dict(parse_qsl(urlsplit(link.strip()).query))
    if "e" not in query:
        raise UserError("notebook.link_without_experiment")
    experiment = links.unpack(query["e"])
    return (
        {"experiment": experiment, "study": links.unpack(query["study"])} if "study" in query else experiment
    )
