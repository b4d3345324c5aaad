from pathlib import Path

from bandit_app import exports, plugins
from bandit_core import Experiment, simulate

plugins.load(Path("my_strategy.py"))  # salinan plugin milik Anda
document = {
    "version": 1,
    "bandit": {"rewards": "gaussian", "arms": 10},
    "steps": 100,
    "runs": 30,
    "seed": 0,
    "strategies": [{"kind": "noisy_greedy", "blur": 1.0}, {"kind": "ucb1", "c": 2.0, "alpha": None}]
}
result = simulate(Experiment.from_dict(document))
summary = result.summary()  # angka-angkanya, sebagai dictionary

print(exports.text_report(result, "id"))
Path("bandit-arena-report.html").write_text(exports.html_report(result, "id"), encoding="utf-8")
