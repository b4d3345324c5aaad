import ast
import math
from string import Formatter

import pytest

from bandit_app.experiments import presets
from bandit_app.text.i18n import LANGUAGES, Texts, catalogue
from bandit_app.text.names import parameter_key
from bandit_core.document.errors import RULES
from bandit_core.document.parameters import Choice
from bandit_core.strategies import BUILT_IN
from tests.support.server import ROOT

SOURCES = [*(ROOT / "bandit_app").rglob("*.py"), *(ROOT / "pages").glob("*.py")]


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def test_every_message_is_in_every_language_with_the_same_placeholders():
    for key, texts in catalogue().items():
        assert set(texts) == set(LANGUAGES), key
        assert all(texts.values()), key
        assert placeholders(texts["en"]) == placeholders(texts["id"]), key


def calls_with_a_literal_key():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called = ast.unparse(node.func).split(".")
                if called[-1] in ("t", "UserError", "Notice") or called[-2:] == ["t", "markdown"]:
                    unknown = {None} if len(node.args) > 1 else set()  # values passed as a dictionary
                    yield node.args[0].value, {keyword.arg for keyword in node.keywords} | unknown


def test_the_source_asks_only_for_messages_that_exist_and_fills_them_in():
    calls = list(calls_with_a_literal_key())
    assert len(calls) > 100
    for key, given in calls:
        assert key in catalogue()
        assert None in given or placeholders(catalogue()[key]["en"]) <= given, key


def test_everything_declared_has_its_texts():
    wanted = {f"presets.{name}.{part}" for name in presets.PRESETS for part in ("title", "note")}
    for strategy in BUILT_IN:
        wanted |= {f"strategies.{strategy.kind}.{part}" for part in ("title", "idea", "fails")}
        assert Texts()(f"strategies.{strategy.kind}.title") == strategy.title
        for name, parameter in strategy.parameters.items():
            wanted |= {f"{parameter_key(strategy, name)}.{part}" for part in ("label", "symbol", "help")}
            if isinstance(parameter, Choice):
                wanted |= {f"strategies.value.{option}" for option in parameter.options}
    assert wanted <= set(catalogue())
    for rule, english in RULES.items():
        assert catalogue()[f"error.allowed.{rule}"]["en"] == english.replace(":,}", "}")


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", ["−1,234.50", "12.5%", "0.005", "0"]), ("id", ["−1.234,50", "12,5%", "0,005", "0"])],
)
def test_number_formats(language, expected):
    t = Texts(language)
    assert [t.number(-1234.5, 2), t.percent(0.125, 1), t.short(0.005), t.number(-0.2)] == expected


@pytest.mark.parametrize(
    ("value", "written"),
    [(1e-12, "1e−12"), (0.0001234567, "0,000123457"), (10**15, "1.000.000.000.000.000"), (-0.0, "0")],
)
def test_a_setting_is_written_as_one_would_type_it_and_reads_back(value, written):
    assert Texts("id").short(value) == written
    assert Texts("id").read(written) == pytest.approx(value, rel=1e-5)


def test_numbers_at_the_edges_are_written():
    t = Texts()
    assert [t.number(value, 2) for value in (math.inf, -math.inf, math.nan)] == ["∞", "−∞", "–"]
    assert t.number(2.0**100, 9) == f"{2**100:,}.000000000"
    assert [t.number(value, signed=True) for value in (3, -3)] == ["+3", "−3"]


@pytest.mark.parametrize(
    ("language", "typed", "value"),
    [("id", "2.000", 2000), ("id", "0.500", 0.5), ("id", "1.234,50", 1234.5), ("en", "-1,234.5", -1234.5)],
)
def test_typed_numbers_follow_the_language(language, typed, value):
    assert Texts(language).read(typed) == value


@pytest.mark.parametrize("typed", ["0,5", "12,34", "", "five"])
def test_what_is_no_english_number_is_refused(typed):
    with pytest.raises(ValueError, match="could not convert"):
        Texts().read(typed)


def test_a_count_of_one_takes_the_singular():
    assert [Texts()("map.steps.at", value=steps) for steps in (1, 1000)] == ["1 step", "1,000 steps"]
    assert Texts().markdown("map.steps.at", value=1) == "1 step"
    assert [Texts()("map.steps.at", value=shown) for shown in ("1.0", "1–2")] == ["1.0 steps", "1–2 steps"]


def test_every_message_can_be_filled_in():
    for key, texts in catalogue().items():
        for language, message in texts.items():
            filled = Texts(language)(key, **dict.fromkeys(placeholders(message), 12345))
            assert filled.count(Texts(language).number(12345)) >= len(placeholders(message)), key
