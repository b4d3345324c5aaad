from bandit_app.features.marking.entry import Entry
from bandit_app.features.marking.marks import Round
from bandit_app.features.marking.outputs import marks_csv, marks_text
from bandit_app.text.i18n import Texts
from bandit_core import simulate
from benchmarks.calibration import commit
from tests.support.apps import experiment


def test_marks_name_the_typical_winner_and_carry_the_spread():
    played = experiment(*commit(10, 17), "ucb1", steps=3000, runs=60, means=[0, 1])
    result = simulate(played, recorders=())
    entries = [
        Entry(f"{name}.py", name, outcome) for name, outcome in zip("abc", result.outcomes, strict=True)
    ]
    marks = Round.of(Texts(), "", played, entries)
    assert marks.ranking.regrets == result.regrets
    assert marks.sentence().evidence.startswith("a.py wins the typical run")
    first = next(record for record in marks.records() if record["label"] == "a")
    assert (first["regret_median"], first["typical_winner"]) == (10, True)
    assert "regret_p95" in marks_csv([marks]) and "Median" in marks_text([marks])
