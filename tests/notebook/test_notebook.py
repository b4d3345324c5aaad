import io
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest

from bandit_app import exports, notebook
from bandit_app.notebook import compare, tune
from bandit_core import UCB1, Agent, NoEffectWarning, simulate
from bandit_core.strategies import KINDS
from tests.support.apps import current, open_app, plain

SMALL = {"bandit": {"means": [0, 0.5, 1]}, "steps": 60, "runs": 40}
DECAY = {"kind": "epsilon_decay", "beta": 0.01}
MATCH = compare(["ucb1", DECAY], **SMALL)


class First(Agent):
    def choose(self, t):
        return 0


def query(link):
    return dict(parse_qsl(urlsplit(link).query))


def test_defaults_and_numbers_are_the_documents():
    expected = simulate({"strategies": [{"kind": "ucb1"}, DECAY]})
    assert compare(["ucb1", DECAY]).result.summary() == expected.summary()


def test_every_way_to_name_the_field_gives_the_same_experiment(tmp_path):
    document, file = MATCH.experiment.to_dict(), tmp_path / "saved.json"
    file.write_text(json.dumps(document))
    link = MATCH.link("https://example.org/arena")
    assert link.startswith("https://example.org/arena/?e=1.")
    for source in (document, MATCH.experiment, file, str(file), link, f" {link}#top\n", query(link)["e"]):
        assert compare(source).experiment == MATCH.experiment
    for field in ([UCB1, DECAY], (UCB1(), DECAY), iter(["ucb1", DECAY])):
        assert compare(field, **SMALL).experiment == MATCH.experiment
    assert compare(link, runs=31, seed=0).experiment.runs == 31
    assert compare("ucb1", **SMALL).table.regret[0] == MATCH.table.regret[0]


@pytest.mark.parametrize(("table", "csv"), [("table", "summary"), ("curves", "curves"), ("seeds", "seeds")])
@pytest.mark.parametrize("runs", [2, 40])
def test_the_tables_are_the_csv_files(table, csv, runs):
    match = compare(["ucb1", DECAY], **SMALL | {"runs": runs})
    text = getattr(exports, f"{csv}_csv")(match.result, list(match.table.label))
    pd.testing.assert_frame_equal(getattr(match, table), pd.read_csv(io.StringIO(text)))


def test_every_chart_is_titled_and_has_its_legend_and_numbers():
    assert len(MATCH.charts) == 9
    for chart, views in MATCH.charts.items():
        for view in views or [None]:
            figure = MATCH.figure(chart, view)
            assert figure.layout.title.text and "40 seeds" in figure.layout.title.subtitle.text
    lines = [trace for trace in MATCH.figure("regret").data if trace.showlegend]
    assert [line.name for line in lines] == list(MATCH.table.label)
    assert [line.y[-1] for line in lines] == pytest.approx(list(MATCH.table.regret), rel=1e-6)
    three = MATCH.figure()
    assert len(three.layout.annotations) == 3 and sum(trace.showlegend for trace in three.data) == 2


def test_labels_stay_text_and_the_repr_short():
    match = compare([{"kind": "ucb1", "label": "<img src=x> =1"}, "uniform"], steps=200, runs=100)
    assert "<img" not in match._repr_html_() + match.figure("regret").data[-2].name
    assert match.winner == match.table.label[0] == "<img src=x> =1"
    assert repr(match) == "<Match: <img src=x> =1 wins.>"
    assert str(match) == exports.text_report(match.result)


def test_a_link_opens_the_same_match_in_the_dashboard():
    match = compare(["ucb1", DECAY], language="id", **SMALL)
    app = open_app(**query(match.link()))
    assert current(app) == match.experiment
    assert match.verdict in [plain(text.value).replace("**", "") for text in app.markdown]


def test_a_link_to_an_own_strategy_says_what_the_dashboard_needs_and_reads_back(monkeypatch):
    monkeypatch.setitem(KINDS, "first", KINDS["ucb1"])
    del KINDS["first"]  # and again after the test
    match = compare([First(), "ucb1"], **SMALL)
    with pytest.warns(UserWarning, match="save First in a file"):
        link = match.link()
    assert compare(link).table.equals(match.table)


def test_a_link_never_passes_off_an_own_strategy_as_the_built_in_one_of_its_name():
    match = compare([type("Thompson", (First,), {}), "thompson"], **SMALL)
    with pytest.raises(ValueError, match="'thompson' is built in"):
        match.link()


def test_tune_is_the_tune_page():
    tuned = tune(["ucb1", DECAY], c=np.array([0.5, 1, 2]), alpha=0.2, **SMALL)
    assert list(tuned.table.c.dropna()) == [0.5, 1, 2] and len(tuned.table) == 3 + 8
    assert [strategy.alpha for strategy in tuned.best] == [0.2, 0.2]
    for _, row in tuned.table.dropna(subset="c").iterrows():
        alone = compare(UCB1(c=row.c, alpha=0.2), **SMALL).table.iloc[0]
        assert (row.regret, row.regret_high) == (alone.regret, alone.regret_high)
    assert tuned.fresh.table.equals(compare(tuned.best, seed=1, **SMALL).table)
    app = open_app("tune", **query(tuned.link()))
    assert tuned.verdict in [plain(text.value).replace("**", "") for text in app.markdown]
    assert tune(tuned.link()).table.equals(tuned.table)


def test_two_lists_give_a_heat_map():
    tuned = tune("ucb1", c=range(1, 4), alpha=[0.1, 0.5], **SMALL)
    assert np.shape(tuned.figure().data[0].z) == (2, 3)
    assert tuned.figure("reward").layout.yaxis.title.text == "Mean reward per step"


def test_a_list_without_effect_is_a_warning_at_the_callers_line():
    with pytest.warns(NoEffectWarning, match="sigma has no effect on Bernoulli") as caught:
        tuned = tune("kl_ucb", sigma=[1, 2], bandit={"rewards": "bernoulli"}, steps=20, runs=3)
    assert len(tuned.table) == 1 and caught[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compare(["ucb"]), 'kind is "ucb"; allowed: one of'),
        (lambda: compare([]), "allowed: a list of 1 to 12"),
        (lambda: compare([3]), r"strategies\[0\] is 3"),
        (lambda: compare("ucb1", bandit={"arm": 3}), "bandit.arm is an unknown key"),
        (lambda: compare("ucb1", language="fr"), "language is"),
        (lambda: compare("http://127.0.0.1:8501/lesson?step=2"), "holds no experiment"),
        (lambda: compare(MATCH.link()[:-9]), "cut short"),
        (lambda: MATCH.figure("regrets"), "allowed: one of reward, pulls"),
        (lambda: MATCH.figure("reward", "sum"), "allowed: one of total, difference"),
        (lambda: tune("ucb1", k=[1, 2]), "k is an unknown key.*only the keys c, alpha"),
        (lambda: tune("ucb1", c=[-1, 2]), "c is -1"),
        (lambda: tune("ucb1", c=[1]), "c is .* a list of 2 to 10"),
    ],
)
def test_bad_arguments_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_executor_gets_the_work_and_progress_rises_to_one():
    class Counting(ThreadPoolExecutor):
        tasks = 0

        def submit(self, *task):
            self.tasks += 1
            return super().submit(*task)

    shares = []
    with Counting(1) as pool:
        assert compare(["ucb1", DECAY], executor=pool, **SMALL).table.equals(MATCH.table)
        assert pool.tasks == 2
        assert tune("ucb1", executor=pool, progress=shares.append, **SMALL).table.equals(
            tune("ucb1", **SMALL).table
        )
    assert pool.tasks == 2 + 8 + 1 == 2 + len(shares)
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    ("quiet", "wanted", "shown"), [(0, True, True), (0, False, False), (999, True, False)]
)
def test_only_long_work_shows_a_bar(quiet, wanted, shown, monkeypatch, capsys):
    monkeypatch.setattr(notebook, "QUIET_SECONDS", quiet)
    compare("ucb1", progress=wanted, **SMALL)
    assert ("Simulating" in capsys.readouterr().err) == shown
