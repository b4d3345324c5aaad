"""The command's options."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from bandit_app.exports.spreadsheets import TABLES
from bandit_app.text.i18n import LANGUAGES, Texts
from bandit_core.ab_test.plan import RANGES, TRUTHS, Plan

# The importer's own lists are behind an import of Arrow, which ``run`` should not wait for.
ROLES = ("arm", "reward", "trials", "successes", "failures", "rate", "mean", "sd", "count", "date")
SHAPES = ("counts", "rates", "means", "observations", "columns")
MAX_SECONDS = 86_400
MAX_WORKERS = 256


def language(argv: Sequence[str] | None) -> str:
    """Read ahead of the other options, because their help is written in it."""
    ahead = ArgumentParser(add_help=False, allow_abbrev=False)
    ahead.add_argument("--lang", nargs="?")
    chosen: str = ahead.parse_known_args(argv)[0].lang
    return chosen if chosen in LANGUAGES else "en"


def parser(t: Texts) -> ArgumentParser:
    """``module`` names the module whose ``execute`` carries the command out."""
    main = ArgumentParser("bandit-arena", description=t("cli.help.main"), allow_abbrev=False)
    main.set_defaults(module="launch")
    add = _adder(t, main)
    add("--host", default="127.0.0.1", metavar="H")
    add("--port", default=8501, type=_whole(t, 1, 65535), metavar="P")
    add("--no-browser", action="store_true")
    add("--plugin", action="append", default=[], metavar="FILE")
    add("--lang", choices=LANGUAGES)
    add("--version", action="version", version=f"%(prog)s {version('bandit-arena')}")
    commands = main.add_subparsers(title=t("cli.help.commands"), metavar="COMMAND")
    for name, module, declare in (
        ("run", "run", _run),
        ("import", "import_table", _import),
        ("decide", "decide", _decide),
        ("plan", "plan", _plan),
        ("mark", "mark", _mark),
    ):
        about = t(f"cli.help.{name}")
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.set_defaults(module=module)
        source = "FOLDER" if name == "mark" else "FILE"
        command.add_argument("file", metavar=source, help=t(f"cli.help.{name}_file"))
        declare(t, command)
        _adder(t, command)("--lang", choices=LANGUAGES)
    return main


def _run(t: Texts, command: ArgumentParser) -> None:
    add = _adder(t, command)
    add("--format", choices=("table", "json", "csv"), default="table")
    add("--table", choices=TABLES)
    add("--report", metavar="FILE")
    add("--plugin", action="append", default=SUPPRESS, metavar="FILE")
    either = _adder(t, command.add_mutually_exclusive_group())
    either("--workers", type=_whole(t, 1, MAX_WORKERS), metavar="N")
    either("--scheduler", metavar="ADDRESS")


def _mark(t: Texts, command: ArgumentParser) -> None:
    add = _adder(t, command)
    add("--experiment", action="append", required=True, metavar="FILE")
    add("--like", metavar="LABEL")
    add("--class", metavar="NAME")
    add("--keep-order", action="store_true")
    add("--seconds", type=_seconds(t), default=60, metavar="N")
    add("--format", choices=("table", "json", "csv"), default="table")
    add("--report", metavar="FILE")
    add("--plugin", action="append", default=SUPPRESS, metavar="FILE")
    add("--workers", type=_whole(t, 1, MAX_WORKERS), metavar="N")


def _import(t: Texts, command: ArgumentParser) -> None:
    add_table_options(t, command)
    add = _adder(t, command.add_argument_group(t("cli.help.experiment")))
    for size, default in (("steps", 10_000), ("runs", 500), ("batch", 1)):
        add(f"--{size}", type=int, default=default, metavar="N")


def _decide(t: Texts, command: ArgumentParser) -> None:
    add = _adder(t, command)
    add("--floor", type=float, metavar="SHARE")
    add("--control", metavar="ARM")
    add("--format", choices=("table", "json"), default="table")
    add_table_options(t, command)


def _plan(t: Texts, command: ArgumentParser) -> None:
    add, usual = _adder(t, command), Plan()
    for name, limits in RANGES.items():
        default = {"required": True} if name in ("visitors", "days") else {"default": getattr(usual, name)}
        add(f"--{name}", type=_whole(t, *limits), metavar="N", **default)
    add("--delay-days", type=float, default=0, metavar="DAYS")
    add("--truth", choices=TRUTHS)
    add("--stop", action="store_true")
    _decide(t, command)
    command.set_defaults(floor=usual.floor)


def add_table_options(t: Texts, command: ArgumentParser) -> None:
    """The options that ``fitting.fit_table`` reads."""
    add = _adder(t, command.add_argument_group(t("cli.help.reading")))
    for role in ROLES:
        add(f"--{role}", metavar="COLUMN")
    add("--arm-column", action="append", metavar="COLUMN")
    add("--success", metavar="VALUE")
    add("--shape", choices=SHAPES)
    add("--transpose", action=BooleanOptionalAction)
    add("--sheet", metavar="NAME")
    add("--sheet-per-arm", action=BooleanOptionalAction)
    add("--skip-row", action="append", default=[], metavar="ROWS")
    add("--keep-row", action="append", default=[], metavar="ROWS")
    add("--decimal", choices=(".", ","), metavar="MARK")
    add("--header-row", type=_whole(t, 0, 10**7), metavar="ROW")
    checks = command.add_argument_group(t("cli.help.checks"))
    either = _adder(t, checks.add_mutually_exclusive_group())
    either("--lower-is-better", action="store_true", default=None)
    either("--higher-is-better", action="store_false", default=None, dest="lower_is_better")
    add = _adder(t, checks)
    add("--split", metavar="SHARES")
    add("--unit", metavar="COLUMN")
    add("--running-totals", action=BooleanOptionalAction)
    add("--blank", choices=("zero", "skip"))
    add("--outliers", choices=("skip", "keep"))
    add("--segment", metavar="COLUMN")
    add("--only", metavar="COLUMN=VALUE")


def _adder(t: Texts, group: Any) -> Callable[..., object]:
    """``add_argument``, with the help taken from the catalogue."""
    return lambda flag, **options: group.add_argument(flag, help=t(f"cli.option.{flag[2:]}"), **options)


def _seconds(t: Texts) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 < (seconds := t.read(text)) <= MAX_SECONDS:
                return seconds
        raise ArgumentTypeError(t("cli.not_seconds", value=repr(text[:40]), most=MAX_SECONDS))

    return read


def _whole(t: Texts, low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ArgumentTypeError(t("cli.not_whole", value=repr(text[:40]), low=low, high=high))
        return int(text)

    return read
