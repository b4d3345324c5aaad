"""Studies and maps, without Streamlit."""

import json
from dataclasses import replace

import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as some

from bandit_app import links
from bandit_app.charts.comparison import styles_of
from bandit_app.experiments.presets import DEFAULT, PRESETS
from bandit_app.features.studies import grids, notation, presets
from bandit_app.features.studies.axes import PROPERTIES, Axis
from bandit_app.features.studies.charts.sweeps import study_panel
from bandit_app.features.studies.charts.tuned_table import tuned_table
from bandit_app.features.studies.charts.winner_map import winner_map
from bandit_app.features.studies.study import Grid, Study, Sweep
from bandit_app.features.studies.tuning import trial_pieces, trials_of, tuned_field
from bandit_app.features.studies.wording import map_sentence, study_styles, tuned_sentence
from bandit_app.features.studies.world_map import WorldMap, cell_pieces, played
from bandit_app.text.i18n import Texts, UserError
from bandit_app.work.budget import CLICK_SECONDS
from bandit_core import ExperimentError, Number, Strategy, Whole, simulate
from bandit_core.document.experiment import MAX_SEED
from bandit_core.document.parameters import Ranged
from bandit_core.strategies import BUILT_IN, KINDS
from tests.support.apps import experiment

EN, ID = Texts("en"), Texts("id")
AWKWARD = "<b>x</b> ![i](x) %{y} =7+7"


class Homemade(Strategy):
    boldness = Number(0.5, 0, 10, slider=(0, 1.4))
    patience = Whole(3, 1, 4)
    rate = Number(0.1, 0, 1, slider=(1e-7, 1), log=True)

    def choose(self, t):
        return self.argmax(self.estimates + self.boldness * self.random.normal(per_arm=True))


def outcomes_of(pieces):
    return [simulate(piece.experiment, recorders=piece.recorders).outcomes[0] for piece in pieces]


def run(study, world):
    return trials_of(study, world, outcomes_of(trial_pieces(study, world)))


def sweep(kind, **values):
    return Sweep(KINDS[kind](), tuple(Grid(*item) for item in values.items()))


def test_the_first_study_and_map_and_the_presets_need_no_click():
    study = Study.first(DEFAULT)
    assert [s.size for s in study.sweeps] == [8] * 4
    works = [trial_pieces(study, DEFAULT), trial_pieces(presets.DECAY, DEFAULT)]
    works.append(trial_pieces(presets.FIG_2_6, presets.FIG_2_6_EXPERIMENT))
    works += [cell_pieces(WorldMap.first(world).cells(world)) for world in PRESETS.values()]
    assert all(sum(piece.seconds for piece in pieces) <= CLICK_SECONDS for pieces in works)


def test_the_best_setting_is_chosen_on_one_base_seed_and_reported_on_another():
    world = experiment("ucb1", steps=200, seed=7)
    (found,) = swept = run(Study((sweep("ucb1", c=(0, 0.7, 20)),)), world)
    direct = simulate(experiment(*({"kind": "ucb1", "c": c} for c in (0, 0.7, 20)), steps=200, seed=7))
    assert [trial.regret.mean for trial in found.trials] == [o.regret.mean() for o in direct.outcomes]
    field = tuned_field(world, swept)
    assert field == experiment({"kind": "ucb1", "c": 0.7}, steps=200, seed=8)
    fresh = simulate(field)
    sentence = tuned_sentence(EN, swept, fresh, styles_of(EN, field))
    assert sentence.headline == "UCB1 did best with c = 0.7."
    assert f"is {fresh.outcomes[0].regret.mean():.1f} " in sentence.evidence
    assert fresh.outcomes[0].regret.mean() != found.best.regret.mean
    assert tuned_field(replace(world, seed=MAX_SEED), swept).seed == 0


@pytest.mark.parametrize(
    ("swept", "edges"),
    [
        (sweep("ucb1", c=(4, 8, 16)), {"c": -1}),
        (sweep("optimistic", q0=(-8, -4, 2)), {"q0": 1}),
        (sweep("ucb1", c=(0, 30, 60)), {}),  # c cannot be lower
        (sweep("sliding_ucb", window=(500, 1000, 2000)), {}),  # all outlast the run, and tie
    ],
)
def test_a_best_setting_is_flagged_only_at_an_edge_that_could_move(swept, edges):
    assert run(Study((swept,)), experiment("ucb1", steps=200))[0].edges == edges


@pytest.mark.parametrize(
    ("kind", "name", "values", "side", "expected"),
    [
        ("ucb1", "c", (1 / 16, 1 / 8), -1, (1 / 128, 1 / 64, 1 / 32, 1 / 16, 1 / 8)),
        ("epsilon_greedy", "epsilon", (0.1, 0.3), 1, (0.1, 0.3, 0.9, 1)),
        ("optimistic", "q0", (0, 1), -1, (-3, -2, -1, 0, 1)),
        ("discounted_ucb", "gamma", (0.9, 0.95), -1, (0.75, 0.8, 0.85, 0.9, 0.95)),
        ("softmax", "temperature", (1, 1.2), -1, (0.4, 0.6, 0.8, 1, 1.2)),
        ("explore_then_commit", "pulls_per_arm", (2, 4), -1, (1, 2, 4)),
        ("ucb1", "c", tuple(range(1, 13)), 1, tuple(range(4, 16))),
    ],
)
def test_a_grid_extends_at_its_own_pace_within_the_limits(kind, name, values, side, expected):
    assert grids.extended(KINDS[kind].parameters[name], values, side) == expected


@pytest.mark.parametrize("kind", [*BUILT_IN, Homemade])
def test_every_numeric_parameter_has_a_valid_grid_that_extends(kind):
    for name, parameter in kind.parameters.items():
        if not isinstance(parameter, Ranged):
            continue
        swept = Sweep(kind()).over([name])
        for side in (-1, 1):
            values = swept.grids[0].values
            edge = values[0 if side < 0 else -1]
            longer = swept.with_values(name, grids.extended(parameter, values, side)).grids[0].values
            assert (longer != values) == bool(grids.open_edge(parameter, values, edge))


def test_a_plugin_is_swept_over_its_sliders(monkeypatch):
    monkeypatch.setitem(KINDS, "homemade", Homemade)
    assert grids.first_grid(Homemade.boldness) == (0, 0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.4)
    assert grids.first_grid(Homemade.patience) == (1, 2, 3, 4)
    assert grids.first_grid(Homemade.rate) == (1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1)
    world = experiment("homemade")
    study = Study.first(world)
    assert Study.from_dict(study.to_dict()) == study
    assert len({trial.regret.mean for trial in run(study, world)[0].trials}) == 8


def test_gaussian_parameters_are_not_swept_on_bernoulli_arms():
    coins = experiment("thompson", "kl_ucb", rewards="bernoulli")
    assert [[grid.name for grid in s.grids] for s in Study.first(coins).sweeps] == [["prior_successes"], []]
    assert Study.first(experiment("thompson")).on(coins.bandit).size == 1


def test_twins_merge_and_a_label_that_would_turn_false_goes():
    assert len(Study.first(PRESETS["fig_2_2"]).sweeps) == 1
    assert len(Study.first(PRESETS["fig_2_5"]).sweeps) == 2
    named = experiment({"kind": "ucb1", "label": "UCB1, c = 2"}, {"kind": "softmax", "label": "Ours"})
    assert [s.strategy.label for s in Study.first(named).sweeps] == [None, "Ours"]


@pytest.mark.parametrize(
    ("t", "text", "values"),
    [
        (EN, "1/8, 0.5 2;−3", [0.125, 0.5, 2, -3]),
        (EN, "100,200,400", [100, 200, 400]),
        (EN, "0.1,0.2", [0.1, 0.2]),
        (EN, "100, 1,000, 1e4", [100, 1000, 10_000]),
        (ID, "0,1; 0,25 1.000", [0.1, 0.25, 1000]),
        (ID, "0.125, 0,5, 2", [0.125, 0.5, 2]),
        (EN, "0.5,1, 2", [0.5, 1, 2]),
        (ID, "0.5,1, 2", [0.5, 1, 2]),
        (EN, "1,2,4, 8", [1, 2, 4, 8]),
        (EN, "0.5, 1,2 1,000", [0.5, 1, 2, 1000]),
    ],
)
def test_lists_are_read_as_people_type_them(t, text, values):
    assert notation.read_list(t, text) == values
    assert notation.read_list(t, notation.list_text(t, values)) == values


@pytest.mark.parametrize("text", ["1 two", "1/0 2", "0,1 0,2", "100,1,000"])
def test_an_unreadable_list_names_the_word(text):
    with pytest.raises(UserError, match="is not a number"):
        notation.read_list(EN, text)


def test_old_links_still_open():
    study = "1.ePnVHBZXQw3q4vJUsLOAFkLtrwSFOw7Lgck9E5TWqpFiOhoUkQZ6RiB_"
    study += "A7E5MIQNYmFxHw2KfJC0gQEofiBMEAvEAAYL0D0AJN8qSQ"
    decay = sweep(
        "epsilon_decay", epsilon0=(0.1, 0.2, 0.4, 0.7, 1), beta=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
    )
    assert Study.from_dict(links.unpack(study)) == Study((decay,))
    world_map = "1.ePnVHBZXQw3qClAoFxTlA7NbCTDOoSlDR6ksMacU7BADPVMdEz0DkA8q0dSCExmSUiMdUx1DoMpaAEgEH5c"
    assert WorldMap.from_dict(links.unpack(world_map)) == WorldMap(
        Axis("noise", (0.5, 4)), Axis("arms", (2, 5, 10))
    )


def ucb_study(count=1, **values):
    return {"version": 1, "sweeps": [{"strategy": {"kind": "ucb1"}, "grids": values}] * count}


def map_of(name, values):
    return {
        "version": 1,
        "x": {"property": "steps", "values": [1, 2]},
        "y": {"property": name, "values": values},
    }


TWELVE = [i / 12 for i in range(1, 13)]


@pytest.mark.parametrize(
    ("reader", "document", "message"),
    [
        (Study, [], "study is []"),
        (Study, ucb_study() | {"version": 2}, "study.version is 2"),
        (Study, ucb_study() | {"extra": 1}, "study.extra is an unknown key"),
        (Study, {"version": 1, "sweeps": [{"strategy": {"kind": "x"}}]}, "study.sweeps[0].strategy.kind is"),
        (Study, ucb_study(d=[1, 2]), 'study.sweeps[0].grids is "d"'),
        (Study, ucb_study(c=[1, -2]), "study.sweeps[0].c is -2"),
        (Study, ucb_study(c=[1, 1]), "a list of 2 to 10"),
        (Study, ucb_study(alpha=[None, 1]), "study.sweeps[0].alpha is null"),
        (Study, ucb_study(c=list(range(100_000))), "a list of 2 to 10"),
        (Study, ucb_study(13), "a list of 1 to 12"),
        (Study, ucb_study(c=list(range(1000)), alpha=TWELVE), "12,000 settings, and the limit is 10,000"),
        (WorldMap, {"version": 1}, "map.x is null"),
        (WorldMap, map_of("colour", [1, 2]), 'map.y.property is "colour"'),
        (WorldMap, map_of("steps", [1, 2]), 'map.y.property is "steps"'),
        (WorldMap, map_of("arms", [2, 2.5]), "map.y.arms is 2.5"),
        (WorldMap, map_of("noise", list(range(6000))), "worlds, and the limit is 10,000"),
    ],
)
def test_a_bad_document_names_the_field(reader, document, message):
    with pytest.raises((ExperimentError, UserError)) as refused:
        reader.from_dict(document)
    assert message in str(refused.value)


JUNK = some.recursive(
    some.none()
    | some.booleans()
    | some.integers()
    | some.floats()
    | some.sampled_from(["c", "noise", "ucb1"]),
    lambda inner: some.lists(inner, max_size=3) | some.dictionaries(some.sampled_from(["c", "kind"]), inner),
    max_leaves=4,
)


@given(JUNK, JUNK)
def test_any_document_gives_a_study_or_map_or_a_named_error(first, second):
    documents = [
        (Study, ucb_study(c=first)),
        (Study, {"version": 1, "sweeps": [{"strategy": first, "grids": second}]}),
        (WorldMap, map_of(first, second)),
        (WorldMap, map_of("arms", second)),
    ]
    for reader, document in documents:
        try:
            read = reader.from_dict(document)
        except (ExperimentError, UserError) as error:
            assert "allowed" in str(error)
        else:
            assert reader.from_dict(read.to_dict()) == read


@pytest.mark.parametrize("runs", [5, 30])
@pytest.mark.parametrize("arrived", [0, 3, None])
@pytest.mark.parametrize(
    "sweeps",
    [
        [sweep("uniform")],
        [sweep("ucb1", c=(0, 1, 2))],
        [
            sweep("optimistic", q0=(-2, 0, 3)),
            sweep("uniform"),
            sweep("ucb1", c=(0.5, 1), alpha=(0.1, 0.2, 1)),
        ],
    ],
)
def test_study_charts_are_valid_at_every_stage(sweeps, arrived, runs):
    study, world = Study(tuple(sweeps)), experiment("ucb1", steps=20, runs=runs)
    outcomes = outcomes_of(trial_pieces(study, world))[:arrived]
    swept = trials_of(study, world, outcomes + [None] * (study.size - len(outcomes)))
    panel = study_panel(ID, swept, study_styles(ID, study, world), runs)
    assert len(panel.views) == 2 + (len(sweeps) == 3)
    for view in panel.views.values():
        go.Figure(json.loads(json.dumps(view, allow_nan=False)))


def test_the_heat_map_puts_each_setting_in_its_own_cell():
    study, world = Study((sweep("ucb1", c=(0.5, 9), alpha=(0.1, 0.2, 1)),)), experiment("ucb1")
    swept = run(study, world)
    (cells,) = study_panel(EN, swept, study_styles(EN, study, world), 40).views["c × α"]["data"]
    direct = simulate(experiment({"kind": "ucb1", "c": 9, "alpha": 0.1})).outcomes[0]
    assert cells["text"][0][1] == EN.amount(direct.regret.mean())
    (starred,) = [text for row in cells["text"] for text in row if "★" in text]
    assert starred == f"{EN.amount(swept[0].best.regret.mean)} ★"


def test_labels_stay_text():
    world = experiment({"kind": "ucb1", "label": AWKWARD}, "uniform")
    study, world_map = Study.first(world), WorldMap(Axis("noise", (0, 1)), Axis("steps", (2, 50)))
    swept, styles, cells = run(study, world), study_styles(EN, study, world), world_map.cells(world)
    panels = [
        study_panel(EN, swept, styles, 40),
        winner_map(EN, world_map, played(cells, outcomes_of(cell_pieces(cells))), styles),
    ]
    for panel in panels:
        # Plotly renders all but ``meta``, which the board writes as plain text.
        drawn = json.dumps([trace | {"meta": 0} for view in panel.views.values() for trace in view["data"]])
        assert "&lt;b&gt;x" in drawn
        assert "<b>x" not in drawn
        assert "%{y}" not in drawn
    assert "<b>x" not in tuned_table(EN, swept, simulate(tuned_field(world, swept)), styles)


def test_map_cells_have_compares_verdict_and_say_it_in_text():
    world = experiment({"kind": "ucb1", "c": 1}, "uniform")
    world_map = WorldMap(Axis("noise", (0.5, 1)), Axis("steps", (5, 100)))
    empty = world_map.cells(world)
    outcomes, styles = outcomes_of(cell_pieces(empty)), styles_of(EN, world)
    assert [bool(cell.result) for cell in played(empty, outcomes[:3] + [None] * 5)] == [
        True,
        False,
        False,
        False,
    ]
    cells = played(empty, outcomes)
    assert cells[2].experiment == experiment({"kind": "ucb1", "c": 1}, "uniform", noise=0.5, steps=100)
    assert all(cell.result.verdict == simulate(cell.experiment).verdict for cell in cells)
    bars, *legend_keys = go.Figure(winner_map(EN, world_map, cells, styles).views[""]).data
    assert [len(key.x) for key in legend_keys] == [0, 0]
    assert bars.marker.pattern.shape == ("/", "/", "", "")
    assert "UCB1?" in bars.text[0]
    assert bars.text[2] == "<b>UCB1</b>"
    results = [cell.result for cell in cells]
    assert map_sentence(EN, results, styles) == (
        "Only UCB1 has clear wins.",
        "It wins 2 of these 4 worlds. Undecided on average: 2.",
    )
    assert map_sentence(EN, results[2:], styles).headline == "UCB1 wins everywhere on this map."
    assert map_sentence(EN, results[:2], styles).headline == "Too close to call everywhere."


def test_axes_adapt_to_bandits_that_they_do_not_fit():
    fixed = experiment("ucb1", means=[3, 1, 2], noise=[1, 2, 6], names=["a", "b", "c"])
    arms = Axis("arms", (2, 3, 5))
    assert arms.applied(fixed, 3) == fixed
    assert arms.applied(fixed, 5) == experiment("ucb1", means=[1, 1.5, 2, 2.5, 3], noise=3)
    coins = experiment("ucb1", rewards="bernoulli")
    moved = WorldMap(Axis("noise", (1, 2)), arms).on(coins)
    assert (moved.x.name, moved.y) == ("steps", arms)


@pytest.mark.parametrize("name", PROPERTIES)
@pytest.mark.parametrize(
    "bandit", [{"noise": 0, "spread": 0}, {"noise": 1e12, "spread": 1e12}, {"means": [1, 1]}]
)
def test_every_axis_has_first_values_on_extreme_worlds(name, bandit):
    assert len(Axis.first(name, experiment("ucb1", steps=1, **bandit)).values) >= 3


@pytest.mark.parametrize("name", PROPERTIES)
def test_every_axis_changes_the_world_and_has_its_words(name):
    base = experiment("ucb1", "uniform", steps=1100, runs=1, arms=3)
    axis = Axis.first(name, base)
    assert len({axis.applied(base, value) for value in axis.values}) == len(axis.values)
    for t in (EN, ID):
        assert all(t(f"map.{name}.{part}", value="2") for part in ("axis", "at", "lines"))
        assert t(f"controls.{name}.label")


def test_a_number_declared_with_a_sweep_is_an_axis():
    assert {"center", "spread", "shuffle_every", "batch", "delay"} < set(PROPERTIES)
    drawn, center = experiment("ucb1"), Axis("center", (-1, 1))
    useless = WorldMap(center, Axis("spread", (1, 2)))
    assert useless.on(drawn) == useless
    mended = useless.on(experiment("ucb1", means=[0, 1]))
    assert (mended.x.name, mended.y.name) == ("steps", "arms")
    assert WorldMap(center, Axis("gap", (1, 2))).on(drawn).x.name == "steps"


@pytest.mark.parametrize(
    ("kind", "document", "refusal"),
    [
        (Study, ucb_study(c=list(range(13))), "up to 12 values, and one here has 13"),
        (Study, ucb_study(3, c=TWELVE, alpha=TWELVE), "432 settings, and the limit is 300"),
        (WorldMap, map_of("noise", list(range(9))), "up to 8 values, and one here has 9"),
    ],
)
def test_only_the_page_refuses_long_lists(kind, document, refusal):
    large = kind.from_dict(document)
    with pytest.raises(UserError) as refused:
        large.for_the_page()
    assert refusal in refused.value.text(EN)


def test_the_map_names_the_typical_winner_where_the_average_is_open():
    tests = [{"kind": "explore_then_commit", "pulls_per_arm": m, "label": f"T{m}"} for m in (10, 17)]
    base = experiment(*tests, runs=50, means=[0, 1])
    world_map, styles = WorldMap(Axis("noise", (0.9, 1)), Axis("steps", (500, 1000))), styles_of(EN, base)
    cells = played(world_map.cells(base), outcomes_of(cell_pieces(world_map.cells(base))))
    headline, evidence = map_sentence(EN, [cell.result for cell in cells], styles)
    assert headline == "Only the typical run has winners so far." and "T10 wins 4" in evidence
    view = winner_map(EN, world_map, cells, styles).views[""]
    assert set(view["data"][0]["text"]) == {"T10<br><i>typical run</i>"}
    assert {row[2] for row in view["layout"]["meta"]["table"][1:]} == {"T10 (typical run only)"}
