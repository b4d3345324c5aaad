"""What becomes of a page's parameters when the experiment's strategies change."""

from bandit_app.text.i18n import UserError
from bandit_app.visit.duels import Duel
from bandit_app.visit.lineup import Lineup
from bandit_app.visit.pages import STRATEGY_PAGES, STRATEGY_PARAMS, Params
from bandit_core import ExperimentError


def updates(page: str, params: Params, before: Lineup, after: Lineup) -> dict[str, object]:
    """New values for the parameters that mean a strategy. ``None`` drops one whose strategy has gone."""
    if list(before.members.items()) == list(after.members.items()):
        return {}
    if page in STRATEGY_PAGES and "duel" in params:
        try:
            return Duel.of(before, page, params).following(before, after).params(after)
        except (UserError, ExperimentError):  # from a damaged link
            return dict.fromkeys(params)
    return {name: after.position(before.at(params.get(name))) for name in STRATEGY_PARAMS.get(page, ())}
