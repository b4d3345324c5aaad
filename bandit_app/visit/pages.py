"""The pages, by their file stems in ``pages/``, and what a visit must know of their parameters."""

from bandit_core.strategies import BUILT_IN

Params = dict[str, str]

HOME = "compare"
STRATEGY_PAGES = tuple(strategy.kind for strategy in BUILT_IN)
ROOM_PAGES = ("host", "join")  # these show no experiment
MAIN_PAGES = (HOME, "lesson", "your_data")
GROUPS = {
    "try": ("play", "replay", "formula"),
    "classroom": (*ROOM_PAGES, "editor"),
    "strategies": tuple(page for page in STRATEGY_PAGES if page != "formula"),
    "studies": ("tune", "map"),
}
PAGES = (*MAIN_PAGES, *(page for group in GROUPS.values() for page in group))

# A link gives a strategy by its position. The visit keeps these pointing at the same strategy.
STRATEGY_PARAMS = {HOME: ("rival",), "replay": ("a", "b")}
# These are about the visitor, so a shared link leaves them out.
PERSONAL_PARAMS = {"lesson": ("guess",), "your_data": ("table",)}
