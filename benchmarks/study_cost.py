"""Time a 4 × 8 parameter study against its 32 settings simulated one at a time.

The study is stepped in the dashboard's jobs, and includes the last round on fresh seeds. It must cost
no more than the single simulations. Run: python -m benchmarks.study_cost
"""

import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from bandit_app.experiments.presets import DEFAULT
from bandit_app.features.studies.study import Study
from bandit_app.features.studies.tuning import trial_pieces, trials_of, tuned_field
from bandit_app.work.pieces import Simulation
from bandit_app.work.scheduler import JOB_PIECES
from bandit_core import simulate
from bandit_core.outcome import Outcome
from bandit_core.recorders import FOR_CHARTS, TOTALS_ONLY, Recorders

ROUNDS = 5


def in_jobs(pieces: list[Simulation]) -> list[Outcome]:
    jobs = [pieces[first : first + JOB_PIECES] for first in range(0, len(pieces), JOB_PIECES)]
    return [outcome for job in jobs for outcome in Simulation.compute(job, lambda share: None)]


def whole_study(study: Study) -> list[Outcome]:
    outcomes = in_jobs(trial_pieces(study, DEFAULT))
    field = tuned_field(DEFAULT, trials_of(study, DEFAULT.steps, outcomes))
    in_jobs(Simulation.each(field, TOTALS_ONLY))
    return outcomes


def one_at_a_time(study: Study, recorders: Recorders) -> list[Outcome]:
    return [
        simulate(piece.experiment, recorders=recorders).outcomes[0] for piece in trial_pieces(study, DEFAULT)
    ]


def main() -> int:
    study = Study.first(DEFAULT)
    ways: dict[str, Callable[[], list[Outcome]]] = {
        "the study": partial(whole_study, study),
        "single simulations": partial(one_at_a_time, study, FOR_CHARTS),
        "single simulations, totals only": partial(one_at_a_time, study, TOTALS_ONLY),
    }
    best, regrets = dict.fromkeys(ways, float("inf")), {}
    for _ in range(ROUNDS):
        for name, way in ways.items():
            start = time.process_time()
            regrets[name] = [outcome.regret for outcome in way()]
            best[name] = min(best[name], time.process_time() - start)
    print(f"{study.size} settings, {DEFAULT.runs} runs × {DEFAULT.steps} steps; best of {ROUNDS}, CPU time")
    for name, seconds in best.items():
        np.testing.assert_array_equal(regrets[name], regrets["the study"])
        print(f"{name}: {seconds:.2f} s; study ÷ this = {best['the study'] / seconds:.2f}")
    return 0 if best["the study"] <= best["single simulations"] else 1


if __name__ == "__main__":
    sys.exit(main())
