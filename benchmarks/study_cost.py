"""A 4 × 8 parameter study in the dashboard's jobs, against the same simulations one at a time.

Both include the last round on fresh seeds, and keep totals only. Run: python -m benchmarks.study_cost
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from bandit_app.experiments.presets import DEFAULT
from bandit_app.features.studies.study import Study
from bandit_app.features.studies.tuning import trial_pieces, trials_of, tuned_field
from bandit_app.work.pieces import Simulation
from bandit_app.work.scheduler import JOB_PIECES
from bandit_core.engine.outcome import Outcome
from bandit_core.engine.recorders import TOTALS_ONLY
from benchmarks.timing import fastest


def whole_study(study: Study, together: int) -> list[Outcome]:
    def played(pieces: list[Simulation]) -> list[Outcome]:
        jobs = [pieces[first : first + together] for first in range(0, len(pieces), together)]
        return [outcome for job in jobs for outcome in Simulation.compute(job, lambda share: None)]

    outcomes = played(trial_pieces(study, DEFAULT))
    field = tuned_field(DEFAULT, trials_of(study, DEFAULT, outcomes))
    return outcomes + played(Simulation.each(field, TOTALS_ONLY))


def main() -> None:
    study = Study.first(DEFAULT)
    ways: dict[str, Callable[[], list[Outcome]]] = {
        "in jobs": partial(whole_study, study, JOB_PIECES),
        "one at a time": partial(whole_study, study, 1),
    }
    first, second = ([outcome.regret for outcome in way()] for way in ways.values())
    np.testing.assert_array_equal(first, second)
    in_jobs, singly = fastest(ways).values()
    print(f"{study.size} settings: {in_jobs:.2f} s in jobs, {singly:.2f} s singly, {in_jobs / singly:.2f}×")


if __name__ == "__main__":
    main()
