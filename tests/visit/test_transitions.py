"""The cases that a model with unique names cannot tell: twins, edited detours, and what a link holds."""

from dataclasses import replace
from urllib.parse import parse_qsl, quote, urlencode

import pytest

from bandit_app import links
from bandit_app.experiments import presets
from bandit_app.features.lesson import moves as lesson
from bandit_app.features.strategy import moves as duels
from bandit_app.text.i18n import UserError
from bandit_app.visit import HOME, Visit, address
from bandit_core import Experiment
from bandit_core.strategies import KINDS

UCB, DECAY, SOFTMAX = KINDS["ucb1"], KINDS["epsilon_decay"], KINDS["softmax"]


def visiting(page, *strategies, **query):
    visit = Visit()
    address.open_screen(visit, page, {"e": links.encode(Experiment(strategies))} | query)
    return visit


def reloaded(visit):
    again = Visit()
    address.open_screen(again, visit.page, address.written(visit))
    again.recall(visit.page_params)
    return again


def test_of_two_equal_twins_the_one_that_was_named_goes_and_back_tells_them_apart():
    visit = visiting(HOME, UCB(), UCB(), DECAY(), rival="1")
    (first, twin, decay), before = visit.lineup.identities, address.written(visit)
    visit.remove_strategy(first)
    assert (visit.lineup.identities, visit.params()) == ((twin, decay), {"rival": "0"})
    address.open_screen(visit, HOME, before)
    assert visit.lineup.identities == (first, twin, decay)


def test_the_last_strategy_stays_and_a_thirteenth_is_not_added():
    alone, full = visiting(HOME, UCB()), visiting(HOME, *[UCB()] * 12)
    alone.remove_strategy(alone.lineup.identities[0])
    full.duplicate_strategy(full.lineup.identities[0])
    assert (len(alone.experiment.strategies), len(full.experiment.strategies)) == (1, 12)


@pytest.mark.parametrize("between", [lambda visit: visit, reloaded])
@pytest.mark.parametrize("first_c", [1, 2])
def test_use_in_compare_overwrites_the_twin_that_the_page_made(between, first_c):
    visit = visiting("ucb1", UCB(), DECAY())
    duels.tune(visit, "ucb1", c=first_c)
    duels.carry_to_compare(visit, "ucb1", beside=True)
    visit.arrive(HOME)
    visit = between(visit)
    duels.tune(visit, "ucb1", c=0.5)
    duels.carry_to_compare(visit, "ucb1", beside=False)
    assert visit.experiment.strategies == (UCB(), DECAY(), UCB(c=0.5))


def test_a_rival_of_the_same_kind_is_not_overwritten_and_does_not_lead_the_page():
    visit = visiting("ucb1", UCB())
    duels.choose_rival(visit, "ucb1", UCB())
    duels.tune(visit, "ucb1", c=0.7)
    visit.edit_strategy(visit.lineup.identities[0], c=4)
    duels.carry_to_compare(visit, "ucb1", beside=False)
    assert visit.experiment.strategies == (UCB(c=4), UCB(c=0.7))


def test_without_room_for_the_rival_nothing_is_carried():
    visit = visiting("softmax", *[DECAY()] * 11)
    with pytest.raises(UserError):
        duels.carry_to_compare(visit, "softmax", beside=False)
    assert (visit.experiment.strategies, visit.destination) == ((DECAY(),) * 11, None)


def test_a_typed_formula_outlives_a_replay_a_preset_and_its_removal_from_compare():
    visit = visiting("formula", UCB())
    duels.tune(visit, "formula", score="Q + 1/sqrt(N)")
    duels.watch_one_run(visit, "formula")
    visit.arrive("replay")
    visit.go_back()
    duels.carry_to_compare(visit, "formula", beside=False)
    visit.remove_strategy(visit.lineup.identities[-1])
    visit.replace(presets.PRESETS["clicks"])
    assert duels.duel_of(visit, "formula").own.score == "Q + 1/sqrt(N)"


@pytest.mark.parametrize("between", [lambda visit: visit, reloaded])
def test_an_edit_on_a_detour_is_kept_and_can_be_undone(between):
    visit = visiting("ucb1", UCB(), DECAY())
    own = visit.experiment
    duels.tune(visit, "ucb1", c=0.7)
    duels.watch_one_run(visit, "ucb1")
    visit.arrive("replay")
    visit.edit_strategy(visit.lineup.identities[2], c=0.5)
    visit = between(visit)
    visit.go_back()
    assert visit.experiment.strategies == (UCB(), DECAY(), UCB(c=0.5))
    visit.undo(visit.undoable)
    assert (visit.experiment, duels.duel_of(visit, "ucb1").own) == (own, UCB(c=0.7))


def test_an_edit_on_a_replay_of_ones_own_experiment_needs_no_notice():
    visit = visiting(HOME, UCB(), DECAY(), SOFTMAX(), rival="2")
    visit.start_detour("replay", visit.experiment, run=3)
    visit.arrive("replay")
    visit.remove_strategy(visit.lineup.identities[0])
    visit.edit(replace(visit.experiment, seed=5))
    visit.go_back()
    assert (visit.experiment.seed, visit.undoable, visit.params(HOME)) == (5, None, {"rival": "1"})


def test_undo_leaves_what_was_set_since():
    visit = visiting("map", UCB(), map="mine", cell="1")
    visit.replace(presets.DEFAULT, map="theirs", cell=None)
    visit.set_params(cell=2)
    visit.undo(visit.undoable)
    assert visit.params() == {"map": "mine", "cell": "2"}


def test_a_shared_link_has_neither_the_prediction_nor_the_way_back():
    visit = visiting("lesson", UCB(), step="tuning", value="3", guess="1", room_page="host")
    assert address.shared(visit).keys() == {"e", "step", "value"}
    visit.start_detour("replay", presets.DEFAULT, run=3)
    visit.arrive("replay")
    assert address.written(visit).keys() - address.shared(visit).keys() == {"back", "room_page"}


@pytest.mark.parametrize(
    "way_back",
    [
        "nonsense",
        links.pack([]),
        links.pack({"page": "nowhere", "params": {}}),
        links.pack({"page": "replay", "params": {}}),
        links.pack({"page": "lesson", "params": {}, "own": 3}),
    ],
)
def test_a_damaged_way_back_is_dropped_and_the_screen_opens(way_back):
    visit = visiting("replay", UCB(), back=way_back, room_page="nowhere", run="2")
    assert (visit.detour, visit.room_page, visit.link_error) == (None, None, None)
    assert (visit.experiment.strategies, visit.params()) == ((UCB(),), {"run": "2"})


def test_a_prediction_that_arrives_after_a_move_belongs_to_its_own_step():
    visit = visiting("lesson", UCB(), step="noise", show="answer", value="2")
    lesson.move(visit, 1)
    lesson.edit(visit, "noise", guess=1)
    assert visit.params() == {"step": "change"}
    lesson.move(visit, -1)
    assert visit.params() == {"step": "noise", "show": "answer", "value": "2", "guess": "1"}


@pytest.mark.parametrize(
    "mangled",
    [
        lambda query: query.replace("=", "%3D"),
        lambda query: query.replace("=", "%3d") + "=",
        lambda query: query.replace("&", "%26"),
        lambda query: query.replace("&", "&amp;"),
        lambda query: query.replace("&e=", "%26e%3D"),
        lambda query: quote(query, safe=""),
        lambda query: quote(quote(query, safe=""), safe=""),
    ],
)
def test_a_link_opens_the_same_after_a_mail_program_has_escaped_it(mangled):
    wanted = {"lang": "id", "e": links.encode(Experiment((SOFTMAX(), UCB()))), "projector": "1", "run": "3"}
    visit, query = Visit(), dict(parse_qsl(mangled(urlencode(wanted)), keep_blank_values=True))
    address.open_display(visit, query)
    address.open_screen(visit, "replay", query)
    assert address.written(visit) == wanted


def test_an_escaped_link_that_is_also_cut_short_says_so():
    visit = Visit()
    address.open_screen(visit, HOME, {f"e={links.encode(Experiment((UCB(),)))[:-6]}": ""})
    assert visit.link_error.key == "link.cut_short"
