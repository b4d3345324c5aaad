"""Which way is better, and values that are not what they seem. All data here is made up."""

import numpy as np
import pytest

from bandit_app.tables.cells.words import worth_of
from tests.support.tables import answered, fit, kinds, means, refusal, text_of


def amounts(spread=0.3):
    """B's are a fifth larger than A's."""
    random = np.random.default_rng(0)
    return [
        (arm, round(level * random.lognormal(0, spread), 1))
        for _ in range(400)
        for arm, level in (("A", 50), ("B", 60))
    ]


@pytest.mark.parametrize(
    ("worth", "amount", "names"),
    [
        ("cost", True, "checkout_time value_ms result_(s) p95 delivery_days levertijd durée lama_antre"),
        ("cost", False, "lost_sales no_show inactive tidak_aktif sans_achat Widerrufe afgehaakt estornos"),
        ("gain", True, "Sales revenue_7_days omzet panier_moyen Bestellwert ventas lifetime_value"),
        ("gain", False, "first_time_purchase day_7 installs not_churned no_of_clicks Anmeldungen"),
        ("cost", True, "clicks_to_checkout support_tickets 退会数"),
        ("gain", True, "ticket_medio monto valoración Sterne bintang Seitenaufrufe páginas_por_visita"),
        ("plain", True, "value reward y metric Y1 outcome mean hasil Wert"),
        ("unknown", True, "kesto first_paint"),
    ],
)
def test_what_a_name_says_about_the_direction(worth, amount, names):
    assert {name: worth_of(name, amount) for name in names.split()} == dict.fromkeys(names.split(), worth)


def test_an_amount_of_unknown_name_is_asked_about_if_everybody_has_some():
    assert answered(text_of("variant,kesto", amounts())).lower_is_better
    assert kinds(text_of("variant,value", amounts())) == []
    mostly_zero = [(arm, value * (n % 10 < 2)) for n, (arm, value) in enumerate(amounts())]
    assert kinds(text_of("variant,myynti", mostly_zero)) == []


@pytest.mark.parametrize(
    "table",
    [
        text_of("variant,value\n,ms", amounts()),
        text_of("Response time\nvariant,value", amounts()),
        text_of("variant,value,unit", [(*row, "sec") for row in amounts()]),
        text_of("variant,value,metric", [(*row, "latency") for row in amounts()]),
    ],
)
def test_what_stands_around_a_plain_header_can_name_the_cost(table):
    assert kinds(table) == ["direction"]


@pytest.mark.parametrize("code", [-1, -999, 999, 9999, 99999])
def test_a_code_for_missing_is_not_averaged(code):
    rows = amounts()
    coded = [(arm, code if n % 20 == (code < 0) else value) for n, (arm, value) in enumerate(rows)]
    table = text_of("variant,revenue", coded)
    assert kinds(table) == ["outliers"]
    assert kinds(table, outliers="keep") == []
    for blank, known in (("skip", lambda value: value != code), ("zero", lambda value: True)):
        truth = {
            name: np.mean([value * (value != code) for arm, value in coded if arm == name and known(value)])
            for name in "AB"
        }
        assert means(table, outliers="skip", blank=blank) == pytest.approx(truth)


def test_without_its_code_a_yes_or_no_outcome_is_a_rate_again():
    a, b = [1] * 100 + [0] * 900, [1] * 150 + [0] * 800 + [-1] * 50
    log = text_of("variant,converted", [*(("A", each) for each in a), *(("B", each) for each in b)])
    for table in (log, text_of("A,B", zip(a, b, strict=True))):
        assert kinds(table) == ["outliers"]
        result = fit(table, outliers="skip")
        assert (result.rewards, result.arms[1].mean) == ("bernoulli", pytest.approx(150 / 950))


def test_a_wild_value_is_doubted_only_if_the_verdict_rests_on_it():
    rows = amounts()
    assert answered(text_of("variant,revenue", [*rows, ("A", 49_990)])).arms[0].count == 400
    equal = [("AB"[n % 2], value) for n, (arm, value) in enumerate(rows[::2])]
    assert kinds(text_of("variant,revenue", [*equal, ("A", 49_990)])) == []


@pytest.mark.parametrize("prices", [(0, 49, 99), (0, 5, 499), (-1, 1), (0, 99.5, 100, 100.5)])
def test_a_price_list_is_not_wild(prices):
    rows = [("A", prices[n % 7 % len(prices)]) for n in range(700)]
    rows += [("B", prices[-(n % 7 % len(prices)) - 1]) for n in range(700)]
    assert kinds(text_of("variant,reward", rows)) == []


def test_sums_have_no_outliers_to_skip():
    assert refusal("variant,visitors,orders\nA,100,3\nB,100,4", outliers="skip").key == "tables.needs_rows"


@pytest.mark.parametrize("code", [88, 98, 99, 998])
def test_a_surveys_code_for_no_answer_is_doubted(code):
    rows = [(arm, code if arm == "B" and n % 20 == 0 else n % 5 + 1) for n in range(600) for arm in "AB"]
    assert kinds(table := text_of("variant,rating", rows)) == ["outliers"]
    assert means(table, outliers="skip") == pytest.approx({"A": 3, "B": 1770 / 570})


def test_a_price_of_99_is_no_code():
    rows = [(arm, (9, 19, 29, 99)[n % 4]) for n in range(400) for arm in "AB"]
    assert kinds(text_of("variant,order_value", rows)) == []


@pytest.mark.parametrize("nothing", ["\\N", "k.A."])
def test_other_words_for_a_missing_amount(nothing):
    rows = [(arm, nothing if n % 4 else price) for n in range(400) for arm, price in (("A", 20), ("B", 30))]
    assert kinds(table := text_of("variant,revenue", rows)) == ["blanks"]
    assert means(table, blank="zero") == pytest.approx({"A": 5, "B": 7.5})
