"""The visit, and every transition that changes it.

Undo, the end of a detour and the browser's Back all return to an earlier ``Lineup`` through ``_show``,
so the pages' own parameters follow each of them in the same way.
"""

import secrets
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from bandit_app.experiments import presets
from bandit_app.text.i18n import UserError
from bandit_app.visit import following
from bandit_app.visit.lineup import Identity, Lineup, Roster
from bandit_app.visit.pages import HOME, Params
from bandit_core import Experiment, ExperimentError, Strategy
from bandit_core.document.experiment import MAX_STRATEGIES

T = TypeVar("T")
MOST_UNDONE = 20


class Snapshot(NamedTuple):
    lineup: Lineup
    page_params: dict[str, Params]


class Change(NamedTuple):
    """An action that Undo can take back."""

    before: Snapshot
    after: Snapshot


class Detour(NamedTuple):
    """``page`` was opened from ``origin`` to show ``lent``, while the visitor's ``own`` experiment waits."""

    origin: str
    page: str
    own: Lineup
    lent: Lineup


class Offer(NamedTuple):
    """An action as a button shows it. It can be accepted once."""

    name: str
    serial: int


class Visit:
    """Always holds one valid experiment. All that one action changes becomes one entry in the history."""

    def __init__(self) -> None:
        self.roster = Roster()
        self.lineup = self.roster.identify(presets.DEFAULT)
        self.page = HOME
        self.page_params: dict[str, Params] = {}
        self.language: str | None = None  # None follows the browser
        self.projector = False
        self.action: str | None = None  # names the latest one; None until the first since an address opened
        self.destination: str | None = None  # the page that an action asked for, until it runs
        self.detour: Detour | None = None
        self.room_page: str | None = None  # "host" or "join" while in a room: other pages lead back to it
        self.link_error: UserError | ExperimentError | None = None
        self.unlinked: Experiment | None = None  # the last experiment that was too large for its address
        self._changes: list[Change] = []
        self._accepted = Counter[str]()
        self._parts: dict[type, Any] = {}

    @property
    def experiment(self) -> Experiment:
        return self.lineup.experiment

    def params(self, page: str | None = None) -> Params:
        """A page's own parameters, by default this page's. They are a visitor's input: check them."""
        return self.page_params.setdefault(page or self.page, {})

    def part(self, kind: type[T]) -> T:
        """The visit's one instance of ``kind``: what a page remembers between runs, and no link holds."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        part: T = self._parts[kind]
        return part

    # Actions

    def note_action(self) -> None:
        self.action = secrets.token_hex(4)

    def offer(self, name: str) -> Offer:
        return Offer(name, self._accepted[name])

    def accept(self, offer: Offer) -> bool:
        """False for a repeated or late tap."""
        if is_open := offer == self.offer(offer.name):
            self._accepted[offer.name] += 1
        return is_open

    def set_language(self, language: str) -> None:
        self.note_action()
        self.language = language

    def set_projector(self, on: bool) -> None:
        self.note_action()
        self.projector = on

    def set_params(self, page: str | None = None, /, **values: object) -> None:
        """``None`` removes a parameter."""
        self.note_action()
        self.amend_params(page, values)

    def amend_params(self, page: str | None, values: Mapping[str, object]) -> None:
        """Like ``set_params``, for what is no action and makes no entry in the history."""
        stored = self.params(page)
        for name, value in values.items():
            if value is None:
                stored.pop(name, None)
            else:
                stored[name] = str(value)

    def choose_strategies(self, page: str, **chosen: Identity) -> None:
        """Sets parameters that mean a strategy, as far as those strategies are still there."""
        positions = {name: self.lineup.position(identity) for name, identity in chosen.items()}
        self.set_params(page, **{name: place for name, place in positions.items() if place is not None})

    # The experiment. An action on a strategy that has gone does nothing.

    def edit(self, new: Experiment | Lineup) -> None:
        """The visitor's own edit, which ends any offer to undo."""
        self.note_action()
        self._changes.clear()
        self._show(self._identified(new))

    def replace(self, new: Experiment | Lineup, page: str | None = None, /, **values: object) -> None:
        """A change that Undo can take back, together with these parameters of ``page``."""
        before = self._snapshot()
        self._show(self._identified(new))
        self.set_params(page, **values)
        self._note_change(before)

    def add_strategy(self, strategy: Strategy, behind: Identity | None = None) -> None:
        members = list(self.lineup.members.items())
        if len(members) < MAX_STRATEGIES:
            place = self.lineup.position(behind)
            members.insert(
                len(members) if place is None else place + 1, (self.roster.new_identity(), strategy)
            )
            self.edit(self.lineup.with_members(dict(members)))

    def edit_strategy(self, identity: Identity, /, **changes: Any) -> None:
        if identity in (members := self.lineup.members):
            self.edit(self.lineup.with_members(members | {identity: members[identity].changed(**changes)}))

    def duplicate_strategy(self, identity: Identity) -> None:
        if identity in (members := self.lineup.members):
            self.add_strategy(members[identity].changed(label=None), behind=identity)

    def remove_strategy(self, identity: Identity) -> None:
        members = self.lineup.members
        if members.pop(identity, None) and members:
            self.replace(self.lineup.with_members(members))

    # Undo

    @property
    def undoable(self) -> Change | None:
        """The change that made the experiment on screen."""
        return next((each for each in reversed(self._changes) if each.after.lineup == self.lineup), None)

    def undo(self, change: Change) -> None:
        """The pages' parameters go back too, except those that the visitor has set since."""
        if change is not self.undoable:
            return
        now = self._snapshot().page_params
        while self._changes.pop() is not change:
            pass
        self.note_action()
        self._show(change.before.lineup)
        for page, after in change.after.page_params.items():
            before = change.before.page_params.get(page, {})
            names = before | self.params(page)
            untouched = (name for name in names if now[page].get(name) == after.get(name))
            self.amend_params(page, {name: before.get(name) for name in untouched})

    def keep(self) -> None:
        self._changes.clear()

    # Pages

    def open_page(self, page: str, new: Experiment | None = None, /, **values: object) -> None:
        """Asks for ``page``, optionally with parameters and an experiment that replaces the visitor's."""
        self._leave_detour()
        self.destination = page
        self.replace(new or self.lineup, page, **values)

    def start_detour(self, page: str, lent: Experiment | Lineup, /, **values: object) -> None:
        """Asks for ``page`` to show ``lent``, with a way back. The visitor's experiment is not changed."""
        if self.detour and self.detour.page == page:
            return
        self._leave_detour()
        self.detour, self.destination = Detour(self.page, page, self.lineup, self._identified(lent)), page
        self._show(self.detour.lent)
        self.set_params(page, **values)

    def go_back(self) -> None:
        """To where the detour began, or else to the room."""
        if page := self.detour.origin if self.detour else self.room_page:
            self.open_page(page)

    def arrive(self, page: str) -> None:
        """``page`` is about to run, whether an action asked for it or the visitor chose it in the menu."""
        if page != self.page:
            self.note_action()
        if self.detour and self.detour.page != page:
            self._leave_detour()
        self.page, self.destination = page, None

    def restore(
        self, page: str, params: Params, shown: Experiment | None, detour: Detour | None = None
    ) -> None:
        """Shows what an address holds. Without ``shown``, the visitor's own experiment stays."""
        if self.detour:
            self._give_back(self.detour)
        if detour:
            self._show(detour.own)
            self.detour = detour
            self._show(detour.lent)
        self._show(self._identified(shown or self.lineup))
        self.page, self.page_params[page] = page, params
        self.action = self.destination = None

    def recall(self, page_params: Mapping[str, Params]) -> None:
        """Takes back what the other pages were set to before a reload."""
        for page, params in page_params.items():
            if page != self.page and not self.params(page):
                self.page_params[page] = dict(params)

    def _leave_detour(self) -> None:
        """An experiment that the visitor edited on the way becomes theirs, which Undo can take back."""
        if not (detour := self.detour):
            return
        shown, params = self.lineup, dict(self.params(detour.page))
        self._give_back(detour)
        if shown.experiment != detour.lent.experiment:
            before = self._snapshot()
            self._show(detour.lent)
            self._show(shown)
            self.page_params[detour.page] = params
            if detour.lent.experiment != detour.own.experiment:
                self._note_change(before)

    def _give_back(self, detour: Detour) -> None:
        self._show(detour.own)
        self.detour = None
        if detour.lent.experiment != detour.own.experiment:
            self.params(detour.page).clear()  # they were about the lent one

    def _show(self, new: Lineup) -> None:
        """The one place where the experiment changes. On a detour, the other pages wait for its end."""
        for page in [self.detour.page] if self.detour else list(self.page_params):
            self.amend_params(page, following.updates(page, self.params(page), self.lineup, new))
        self.roster.remember(self.lineup)
        self.lineup, self.link_error = new, None

    def _identified(self, new: Experiment | Lineup) -> Lineup:
        return new if isinstance(new, Lineup) else self.roster.identify(new, self.lineup)

    def _snapshot(self) -> Snapshot:
        return Snapshot(self.lineup, {page: dict(params) for page, params in self.page_params.items()})

    def _note_change(self, before: Snapshot) -> None:
        if before.lineup.experiment != self.experiment:
            self._changes = [*self._changes, Change(before, self._snapshot())][-MOST_UNDONE:]
