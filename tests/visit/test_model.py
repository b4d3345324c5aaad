"""Random visits to every page, with Undo, detours, Back and reloads, against a model in plain dictionaries.

The model knows a strategy by its label, which is unique there and means nothing to the visit.
"""

import json
import random
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count

import pytest

from bandit_app.features.lesson import moves as lesson
from bandit_app.features.lesson.library import newcomers
from bandit_app.features.strategy import moves as duels
from bandit_app.visit import HOME, Visit, address
from bandit_app.visit.pages import PAGES, ROOM_PAGES, STRATEGY_PAGES
from bandit_core import Experiment
from bandit_core.strategies import KINDS
from tests.support.server import ROOT

TUNED = {"ucb1": "c", "softmax": "temperature"}
LESSONS_EXPERIMENT = Experiment((KINDS["uniform"](label="x"), KINDS["gradient"](label="y")), steps=77)


@dataclass
class Model:
    strategies: dict  # by label
    seed: int = 0
    page: str = HOME
    chosen: dict = field(default_factory=dict)  # the label that "rival", "a" or "b" means
    tuned: dict = field(default_factory=dict)  # by kind: its page's value, and the label that it stands for
    notes: dict = field(default_factory=dict)  # by page: a parameter that nothing else touches
    screen: int = 0  # of the lesson
    guesses: dict = field(default_factory=dict)  # by step

    @property
    def experiment(self):
        return Experiment(tuple(self.strategies.values()), seed=self.seed)

    def value(self, label):
        return self.strategies[label].settings[TUNED[self.strategies[label].kind]]

    def first(self, kind):
        return next((label for label, strategy in self.strategies.items() if strategy.kind == kind), None)

    def become(self, strategies):
        before, self.strategies = self.strategies, dict(strategies)
        self.chosen = {name: label for name, label in self.chosen.items() if label in strategies}
        for kind, (value, label) in self.tuned.items():
            edited = label in strategies and strategies[label] != before[label]
            self.tuned[kind] = self.value(label) if edited else value, label if label in strategies else None
            if label not in strategies:
                self.tuned[kind] = value, self.first(kind)


class Visitor:
    """Does each thing to the visit and to the model, and plays the browser's part."""

    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), count(1)
        kinds = ("ucb1", "epsilon_decay", "softmax")
        self.model, self.visit = Model({kind: KINDS[kind](label=kind) for kind in kinds}), Visit()
        self.visit.edit(self.model.experiment)
        lesson.go(self.visit, *newcomers().path[0])
        self.history, self.pages_seen, self.room = [], set(), None

    def fresh_value(self):
        return 1 + next(self.numbers) / 1000

    def any_strategy(self, kinds=KINDS):
        labels = [label for label, strategy in self.model.strategies.items() if strategy.kind in kinds]
        label = self.random.choice(labels) if labels else None
        return label, label and self.visit.lineup.identities[list(self.model.strategies).index(label)]

    def name_the_new_one(self, position, strategy):
        label = f"s{next(self.numbers)}"
        self.visit.edit_strategy(self.visit.lineup.identities[position], label=label)
        listed = list(self.model.strategies.items())
        listed.insert(position, (label, strategy.changed(label=label)))
        self.model.become(dict(listed))
        return label

    def go(self, page):
        self.visit.arrive(page)
        self.model.page = page

    def switch(self):
        self.go(self.random.choice(PAGES))
        if self.model.page in ROOM_PAGES:
            self.room = self.visit.room_page = self.model.page

    def note(self):
        self.model.notes[self.model.page] = note = str(next(self.numbers))
        self.visit.set_params(note=note)

    def edit_world(self):
        self.model.seed += 1
        self.visit.edit(replace(self.visit.experiment, seed=self.model.seed))

    def edit(self):
        label, identity = self.any_strategy(TUNED)
        if label:
            strategy = self.model.strategies[label]
            change = {TUNED[strategy.kind]: self.fresh_value()}
            self.visit.edit_strategy(identity, **change)
            self.model.become(self.model.strategies | {label: strategy.changed(**change)})

    def duplicate_with_a_double_tap(self):
        label, identity = self.any_strategy()
        if len(self.model.strategies) < 8:
            offer = self.visit.offer("duplicate")
            for _ in range(2):
                if self.visit.accept(offer):
                    self.visit.duplicate_strategy(identity)
            self.name_the_new_one(list(self.model.strategies).index(label) + 1, self.model.strategies[label])

    def remove_with_a_double_tap(self):
        label, identity = self.any_strategy()
        if sum(each.kind == self.model.strategies[label].kind for each in self.model.strategies.values()) > 1:
            self.visit.remove_strategy(identity)
            self.visit.remove_strategy(identity)
            self.visit.edit_strategy(identity, label="too late")
            self.model.become({name: each for name, each in self.model.strategies.items() if name != label})

    def remove_and_undo(self):
        before = self.visit.lineup
        self.visit.remove_strategy(self.any_strategy()[1])
        change = self.visit.undoable
        self.visit.undo(change)
        self.visit.undo(change)
        assert self.visit.lineup == before

    def replace_and_undo(self):
        self.visit.open_page(HOME, LESSONS_EXPERIMENT, note="theirs")
        self.go(HOME)
        assert self.visit.experiment == LESSONS_EXPERIMENT
        self.visit.undo(self.visit.undoable)

    def choose(self):
        page, name = self.random.choice([(HOME, "rival"), ("replay", "a"), ("replay", "b")])
        self.model.chosen[name], identity = self.any_strategy()
        self.visit.choose_strategies(page, **{name: identity})

    def tune(self):
        kind, value = self.random.choice(list(TUNED)), self.fresh_value()
        self.go(kind)
        duels.tune(self.visit, kind, **{TUNED[kind]: value})
        self.model.tuned[kind] = value, self.model.tuned.get(kind, (None, self.model.first(kind)))[1]

    def carry(self):
        self.tune()
        kind, beside = self.model.page, len(self.model.strategies) < 8 and self.random.random() < 0.5
        value, label = self.model.tuned[kind]
        tuned = self.model.strategies[label].changed(**{TUNED[kind]: value})
        duels.carry_to_compare(self.visit, kind, beside=beside)
        self.go(self.visit.destination)
        if beside:
            self.model.tuned[kind] = value, self.name_the_new_one(len(self.model.strategies), tuned)
        else:
            self.visit.edit_strategy(
                self.visit.lineup.at(str(list(self.model.strategies).index(label))), label=label
            )
            self.model.become(self.model.strategies | {label: tuned})

    def predict(self):
        self.go("lesson")
        step = newcomers().path[self.model.screen][0]
        self.model.guesses[step] = str(next(self.numbers))
        lesson.edit(self.visit, step, guess=self.model.guesses[step])

    def click_on(self):
        self.go("lesson")
        by = self.random.choice([-3, -1, 1, 2])
        lesson.move(self.visit, by)
        self.model.screen = max(self.model.screen + by, 0) % len(newcomers().path)

    def detour(self):
        origin = self.model.page
        if origin == "replay":
            return
        if origin in STRATEGY_PAGES:
            duels.watch_one_run(self.visit, origin)
        else:
            self.visit.start_detour("replay", LESSONS_EXPERIMENT, a=0, b=1)
        self.visit.arrive("replay")
        lent = self.visit.experiment
        if self.random.random() < 0.5:
            self.reload_the_tab()
        assert (self.visit.experiment, self.visit.detour.origin) == (lent, origin)
        assert lent == self.model.experiment or not self.visit.undoable
        sides = {name: lent.strategies[int(self.visit.params()[name])].label for name in "ab"}
        self.model.chosen = {name: label for name, label in self.model.chosen.items() if name == "rival"}
        if lent == self.model.experiment:
            self.model.chosen |= sides
        else:
            self.model.notes.pop("replay", None)
        if self.random.random() < 0.5:
            self.visit.go_back()
            assert self.visit.destination == origin
            self.go(origin)
        else:
            self.go(HOME)

    def reload_the_tab(self):
        old, self.visit = self.visit, Visit()
        address.open_screen(self.visit, old.page, address.written(old))
        self.visit.recall(json.loads(json.dumps(old.page_params)))

    def reload(self):
        if self.model.page not in ROOM_PAGES:  # their address holds no experiment
            self.reload_the_tab()
            self.history = self.history[-1:]

    def back(self):
        if len(self.history) < 2 or self.history[-2][0].page in (*ROOM_PAGES, "lesson"):
            return
        self.history.pop()
        then, query = self.history.pop()
        address.open_screen(self.visit, then.page, query)
        model, page = self.model, then.page
        model.become(then.strategies)
        model.seed, model.page = then.seed, page
        names = {HOME: ["rival"], "replay": ["a", "b"]}.get(page, [])
        for part, keys in {"notes": [page], "tuned": [page], "chosen": names}.items():
            now, earlier = getattr(model, part), getattr(then, part)
            kept = {key: value for key, value in now.items() if key not in keys}
            setattr(model, part, kept | {key: earlier[key] for key in keys if key in earlier})

    def check(self):
        visit, model = self.visit, self.model
        assert (visit.page, visit.experiment, visit.detour) == (model.page, model.experiment, None)
        assert visit.room_page == self.room
        labels = dict(zip(visit.lineup.identities, model.strategies, strict=True))
        references = visit.params(HOME) | visit.params("replay")
        positions = {name: text for name, text in references.items() if name != "note"}
        assert {name: labels[visit.lineup.at(text)] for name, text in positions.items()} == model.chosen
        for kind, setting in TUNED.items():
            duel, first = duels.duel_of(visit, kind), model.first(kind)
            expected = model.tuned.get(kind, (model.value(first), first))
            assert (duel.own.settings[setting], labels[duel.counterpart]) == expected
        notes = {page: visit.params(page).get("note") for page in PAGES if page != "lesson"}
        assert notes == {page: model.notes.get(page) for page in notes}
        params, (step, show) = visit.params("lesson"), newcomers().path[model.screen]
        assert (params["step"], params.get("show", "question")) == (step, show)
        assert params.get("guess") == model.guesses.get(step)
        self.pages_seen.add(model.page)
        self.history.append((deepcopy(model), address.written(visit)))


@pytest.mark.parametrize("seed", range(6))
def test_the_visit_is_what_the_visitor_made_it(seed):
    visitor = Visitor(seed)
    actions = [
        *[visitor.switch, visitor.back] * 2,
        *(visitor.note, visitor.edit_world, visitor.edit, visitor.choose, visitor.tune, visitor.carry),
        *(visitor.duplicate_with_a_double_tap, visitor.remove_with_a_double_tap),
        *(visitor.remove_and_undo, visitor.replace_and_undo, visitor.detour, visitor.reload),
        *(visitor.predict, visitor.click_on),
    ]
    for page in visitor.random.sample(PAGES, len(PAGES)):
        visitor.go(page)
        visitor.check()
        for action in [visitor.detour, *visitor.random.choices(actions, k=10)]:
            print(action.__name__)  # shown on a failure
            action()
            visitor.check()
    assert visitor.pages_seen == {script.stem for script in (ROOT / "pages").glob("*.py")}
