"""What makes a result again: the experiment as JSON, and as a Python script."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bandit_app import links
from bandit_app.text.i18n import Texts
from bandit_core import Experiment
from bandit_core.document.own_bandit import OwnBandit
from bandit_core.strategies import BUILT_IN

WIDTH = 100
SCRIPT_NAME = "experiment.py"
REPORT_NAME = "bandit-arena-report.html"


def experiment_json(experiment: Experiment) -> str:
    """ASCII, with every default filled in."""
    return document_json(experiment.to_dict())


def document_json(document: dict[str, Any]) -> str:
    return _laid_out(document, json.dumps) + "\n"


def python_snippet(t: Texts, experiment: Experiment) -> str:
    """A script that prints the verdict and tables, and writes the charts to a report."""
    own: list[object] = [strategy for strategy in experiment.strategies if type(strategy) not in BUILT_IN]
    own += [experiment.bandit.world] if isinstance(experiment.bandit, OwnBandit) else []
    modules = (sys.modules[type(each).__module__] for each in own)
    files = dict.fromkeys(Path(module.__file__ or "").name for module in modules)
    loads = [f"plugins.load(Path({_python(name)}))  # {t('export.snippet.plugin')}" for name in files]
    language = "" if t.language == "en" else f', "{t.language}"'
    lines = [
        *_how_to_run(t),
        "from pathlib import Path",
        "",
        f"from bandit_app import exports{', plugins' if loads else ''}",
        "from bandit_core import Experiment, simulate",
        "",
        *loads,
        f"document = {_laid_out(_readable(experiment), _python)}",
        "result = simulate(Experiment.from_dict(document))",
        f"summary = result.summary()  # {t('export.snippet.summary')}",
        "",
        f"print(exports.text_report(result{language}))",
        f'Path("{REPORT_NAME}").write_text(exports.html_report(result{language}), encoding="utf-8")',
    ]
    return "\n".join(lines) + "\n"


def command_snippet(t: Texts, document: dict[str, Any], file_name: str) -> str:
    """The same for a study or a map, which the command plays."""
    arguments = ["run", file_name, "--report", REPORT_NAME, "--lang", t.language]
    lines = [
        *_how_to_run(t),
        "import json",
        "from pathlib import Path",
        "",
        "from bandit_app.cli import main",
        "",
        f"document = {_laid_out(document, _python)}",
        f'Path("{file_name}").write_text(json.dumps(document))',
        f"main({_laid_out(arguments, _python)})",
    ]
    return "\n".join(lines) + "\n"


def _how_to_run(t: Texts) -> list[str]:
    return [f"# {t('export.snippet.run', file=SCRIPT_NAME)}", f"# {t('export.snippet.install')}"]


def _readable(experiment: Experiment) -> dict[str, Any]:
    """The document without the bandit's idle keys. Parameters stay: they are what a reader will change."""
    document = links.compact(experiment)
    basics = {key: value for key, value in experiment.bandit.to_dict().items() if key in ("rewards", "arms")}
    strategies = [
        {key: value for key, value in strategy.to_dict().items() if (key, value) != ("label", None)}
        for strategy in experiment.strategies
    ]
    return document | {"bandit": basics | document["bandit"], "strategies": strategies}


def _python(value: object) -> str:
    """A literal, in double quotes where that needs no escapes."""
    plain = isinstance(value, str) and value.isprintable() and not {'"', "\\"} & set(value)
    return f'"{value}"' if plain else repr(value)


def _laid_out(value: Any, literal: Callable[[Any], str], indent: str = "") -> str:
    """Nested data on one line where it fits, and else with a line per entry."""
    inner = indent + "    "
    if isinstance(value, dict):
        ends, parts = "{}", [f"{literal(k)}: {_laid_out(v, literal, inner)}" for k, v in value.items()]
    elif isinstance(value, list | tuple):
        ends, parts = "[]", [_laid_out(entry, literal, inner) for entry in value]
    else:
        return literal(value)
    if len(inner + (line := ", ".join(parts))) <= WIDTH:
        return ends[0] + line + ends[1]
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{ends[1]}"
