"""Time and peak memory at ten times the steps, runs or arms: ``python -m benchmarks.scaling``."""

import tracemalloc
from collections.abc import Callable
from functools import partial

from benchmarks.timing import fastest, study, summarising

FINAL_BYTES = 2 * 3 * 8  # two strategies, three figures per run
PLAIN = partial(study, "epsilon_decay", "ucb1")
FEATURES = partial(study, "linucb", "linear_thompson", features=20, steps=100, runs=300)
CASES = (
    *(
        ("", PLAIN, name, size)
        for name, size in (("steps", 1000), ("runs", 2000), ("arms", 10), ("arms", 100))
    ),
    *(("20 features, ", FEATURES, name, size) for name, size in (("steps", 100), ("arms", 3))),
)


def peak_bytes(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    for world, build, name, size in CASES:
        studies = {factor: build(**{name: size * factor}) for factor in (1, 10)}
        jobs = {factor: summarising(experiment) for factor, experiment in studies.items()}
        seconds = fastest(jobs, rounds=3)
        peaks = {factor: peak_bytes(job) - studies[factor].runs * FINAL_BYTES for factor, job in jobs.items()}
        print(
            f"{world}{name} {size:,} to {size * 10:,}: time {seconds[10] / seconds[1]:.1f}×, "
            f"peak memory apart from final figures {peaks[10] / peaks[1]:.2f}× ({peaks[10] / 1e6:.1f} MB)"
        )


if __name__ == "__main__":
    main()
