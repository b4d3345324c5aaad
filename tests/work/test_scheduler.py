import logging
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from bandit_app.experiments import presets
from bandit_app.text.i18n import UserError
from bandit_app.work.budget import CLICK_SECONDS, check_budget
from bandit_app.work.pieces import Simulation
from bandit_app.work.scheduler import Scheduler
from bandit_core import simulate
from bandit_core.strategies import KINDS
from tests.support.apps import experiment
from tests.support.failing import Failing, Growing, Hanging, Located

ENDLESS = experiment("ucb1", steps=1_000_000, runs=100_000)


@pytest.fixture
def scheduler(caplog):
    caplog.set_level(logging.DEBUG, "bandit_app.work.scheduler")
    running = Scheduler(1_000_000)
    yield running
    running.close()


def fetch(scheduler, pieces):
    with scheduler.request(pieces) as ticket:
        assert ticket.wait(120)
        return ticket.values


def test_workers_give_the_librarys_numbers(scheduler):
    played = experiment("ucb1", "thompson")
    for fetched, direct in zip(
        fetch(scheduler, Simulation.each(played)), simulate(played).outcomes, strict=True
    ):
        assert (fetched.regret == direct.regret).all()


def test_only_what_changed_is_simulated_again(scheduler, caplog):
    fetch(scheduler, Simulation.each(experiment("ucb1", "softmax", means=[0, 1])))
    renamed = experiment("softmax", {"kind": "ucb1", "label": "Mine"}, means=[0, 1], names=["a", "b"])
    fetch(scheduler, Simulation.each(renamed))
    assert len(caplog.records) == 2
    fetch(scheduler, Simulation.each(experiment({"kind": "ucb1", "c": 1}, "softmax", means=[0, 1])))
    assert len(caplog.records) == 3 and "UCB1(c=1.0" in caplog.messages[-1]


def test_a_lone_visitors_jobs_all_go_to_the_worker_that_is_running_already(scheduler):
    workers = {fetch(scheduler, [Located(experiment("ucb1", seed=seed))])[0] for seed in range(4)}
    assert len(workers) == 1


def test_forty_visitors_share_one_simulation(scheduler, caplog):
    pieces = Simulation.each(experiment("ucb1", "softmax"))
    with ExitStack() as visitors:
        tickets = [visitors.enter_context(scheduler.request(pieces)) for _ in range(40)]
        assert all(ticket.wait(120) for ticket in tickets)
    assert len(caplog.records) == 2


def test_the_cache_is_bounded_in_bytes_and_a_larger_value_still_arrives(scheduler):
    wide = [Simulation(experiment("uniform", steps=1, runs=10_000, seed=seed)) for seed in range(8)]
    for piece in wide:
        fetch(scheduler, [piece])
    assert 500_000 < scheduler.cached_bytes <= 1_000_000
    assert scheduler.new_seconds(wide[:1]) > 0 == scheduler.new_seconds(wide[-1:])
    assert (
        len(fetch(scheduler, [Simulation(experiment("uniform", steps=1, runs=50_000))])[0].regret) == 50_000
    )


@pytest.mark.slow
def test_heavy_jobs_queue_hold_up_no_slider_and_stop_when_abandoned(scheduler, monkeypatch):
    monkeypatch.setenv("BANDIT_ARENA_BUDGET", "10000")  # so that both endless jobs may queue
    second_job = Simulation.each(replace(ENDLESS, seed=1))
    with ExitStack() as second_visitor:
        with scheduler.request(Simulation.each(ENDLESS)) as first:
            second = second_visitor.enter_context(scheduler.request(second_job))
            while not first.share:
                time.sleep(0.05)
            assert (first.jobs_ahead, second.jobs_ahead, second.share) == (0, 1, 0)
            assert fetch(scheduler, Simulation.each(experiment("ucb1")))
        for _ in range(1200):
            if second.wait(0.1) or second.share:
                break
        assert second.share > 0 == second.jobs_ahead


@pytest.mark.parametrize(("fatal", "message"), [(False, "ZeroDivisionError"), (True, "ended early")])
@pytest.mark.slow
def test_a_failure_is_named_and_the_next_job_runs(scheduler, fatal, message):
    with pytest.raises(UserError, match=message):
        fetch(scheduler, [Failing(experiment("ucb1"), fatal)])
    for seed in range(3):
        assert fetch(scheduler, Simulation.each(experiment("ucb1", seed=seed)))


@pytest.mark.slow
def test_a_job_that_fills_the_memory_is_stopped_and_the_next_job_runs(scheduler, monkeypatch):
    monkeypatch.setenv("BANDIT_ARENA_MEMORY_MB", "450")
    with pytest.raises(UserError, match="more than 450 MB"):
        fetch(scheduler, [Growing(experiment("ucb1"))])
    assert fetch(scheduler, Simulation.each(experiment("ucb1")))


@pytest.mark.parametrize("rewards", ["gaussian", "bernoulli"])
@pytest.mark.parametrize(("runs", "steps"), [(2000, 10_000), (500, 100_000)])
def test_the_budget_admits_large_studies_of_any_four_strategies(rewards, runs, steps):
    studies = (experiment(kind, steps=steps, runs=runs, rewards=rewards, drift=0.01) for kind in KINDS)
    pieces = [Simulation(study) for study in studies]
    slowest = sorted(pieces, key=lambda piece: piece.seconds)[-4:]
    assert check_budget(slowest) is None and slowest[0].seconds > CLICK_SECONDS


def test_the_advice_of_a_refusal_fits_the_budget(monkeypatch):
    monkeypatch.setenv("BANDIT_ARENA_BUDGET", "10")
    large = experiment("ucb1", "thompson", steps=500_000, runs=700)
    with pytest.raises(UserError, match="Reduce the steps from 500,000") as refusal:
        check_budget(Simulation.each(large))
    assert check_budget(Simulation.each(replace(large, steps=refusal.value.values["fitting"]))) is None


def test_too_many_final_figures_and_a_bad_setting_are_refused(monkeypatch):
    pieces = Simulation.each(experiment("ucb1", "uniform", steps=1, runs=1_000_000))
    with pytest.raises(UserError, match="Reduce the seeds"):
        check_budget(pieces)
    monkeypatch.setenv("BANDIT_ARENA_BUDGET", "lots")
    with pytest.raises(UserError, match="BANDIT_ARENA_BUDGET"):
        check_budget(pieces)


@pytest.mark.parametrize("name", presets.PRESETS)
def test_every_preset_is_one_click(name):
    assert sum(piece.seconds for piece in Simulation.each(presets.PRESETS[name])) <= CLICK_SECONDS


@pytest.mark.slow
def test_it_is_idle_only_while_nobody_waits(scheduler, tmp_path):
    assert scheduler.idle
    with scheduler.request([Hanging(ENDLESS, tmp_path / "pid")]):
        assert not scheduler.idle
    assert scheduler.idle
