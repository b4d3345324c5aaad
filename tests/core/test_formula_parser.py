"""What a formula means, how a mistake is reported, and that no text gets past the parser as code."""

import math
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bandit_core import Experiment, ExperimentError, Formula, simulate
from bandit_core.formula.evaluation import evaluate
from bandit_core.formula.mistakes import PROBLEMS, FormulaError
from bandit_core.formula.parser import parse
from bandit_core.formula.tree import MAX_DEPTH, NAMES, OPERATIONS
from tests.support.apps import experiment
from tests.support.formulas import formulas, near_formulas

VALUES = {"Q": 0.5, "N": 4.0, "S": 2.0, "V": 0.25, "t": 9.0, "K": 3.0, "T": 100.0}


def value(text):
    return float(evaluate(parse(text), VALUES, None))


def mistake(**settings):
    with pytest.raises(FormulaError) as raised:
        Formula(**settings)
    return raised.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Q + 2*sqrt(ln(t+1)/N)", 0.5 + math.sqrt(math.log(10))),
        ("Q + 2 × √(log(t+1) ÷ N) − 1·2", math.sqrt(math.log(10)) - 1.5),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("1+2^2*3", 13),
        ("2**-1", 0.5),
        ("8/2/2 - 1 - 1", 0),
        ("9^9^9^9", math.inf),
        ("1/0", math.inf),
        ("0/0", math.nan),
        ("(-8)^0.5", math.nan),
        ("min(0/0, 1)", math.nan),
        ("007 + .5 + 1. + 1e-1 + 1E−1", 8.7),
        ("max(0,5) + min(T, K, N) + abs(-S) + exp(0)", 11),
        ("if(N < 5, 1, 2) + if((N ≥ 5), 10, 20) + if(N = 4, 100, 200) + if(N != 4, 0/0, 0)", 121),
        ("\u00a0Q\n+\tV ", 0.75),
        ("+".join("Q" * 150), 75),
        ("(" * MAX_DEPTH + "Q" + ")" * MAX_DEPTH, 0.5),
    ],
)
def test_meaning(text, expected):
    assert value(text) == pytest.approx(expected, nan_ok=True)


MISTAKES = [  # the text with its mistake between bars, the problem, and the cure
    ("|q| + 1", "wrong_case", "Q + 1"),
    ("Q + |Sqrt|(1/n)", "wrong_case", "Q + sqrt(1/N)"),
    ("Q + 2|N|", "missing_operator", "Q + 2*N"),
    ("Q + 2|sqrt|(ln(t+1)/n", "missing_operator", "Q + 2*sqrt(ln(t+1)/N)"),
    ("(Q)|(|N)", "missing_operator", "(Q)*(N)"),
    ("1 |000|", "missing_operator", ""),
    ("Q + 0|,|5/N", "decimal_comma", "Q + 0.5/N"),
    ("sqrt(0|,|5)", "decimal_comma", "sqrt(0.5)"),
    ("min(0|,|25, V)", "decimal_comma", "min(0.25, V)"),
    ("Q|,| N", "stray_comma", ""),
    ("Q + sqrt|(|ln(t+1)/N", "unclosed", "Q + sqrt(ln(t+1)/N)"),
    ("ln(t)|)|", "unopened", "ln(t)"),
    ("T/(|KN|)", "unknown_name", "T/(K*N)"),
    ("2 |x| N", "unknown_name", "2 * N"),
    ("|np.sqrt|(N)", "unknown_name", "sqrt(N)"),
    ("|sqtr|(N)", "unknown_name", "sqrt(N)"),
    ("|log2|(N)", "unknown_name", ""),
    ("Q + |c|/N", "unknown_name", ""),
    ("|Q|(a) + 1/N(a)", "indexed", "Q + 1/N"),
    ("1/|√|N", "needs_brackets", "1/√(N)"),
    ("Q + |normal|", "needs_brackets", "Q + normal()"),
    ("N|²|", "character", "N^2"),
    ("max(Q|;| 0).", "character", "max(Q, 0)"),
    ("Q|\u200b|", "character", "Q"),
    ("|Ｑ|", "character", "Q"),
    ("Q + |*| 2", "missing_value", ""),
    ("Q |+|", "unfinished", ""),
    ("|beta|(S)", "operands", ""),
    ("|normal|(0, 1)", "operands", ""),
    ("(N) |<| 5", "stray_comparison", ""),
    ("if(0 < N |<| 5, 1, 2)", "stray_comparison", ""),
    ("if(|N|, 1, 2)", "needs_comparison", ""),
    ("||  ", "empty", ""),
    ("Q" + " " * 299 + "|+1|", "too_long", ""),
    ("(" * MAX_DEPTH + "|(|Q", "too_deep", ""),
    ("-" * (MAX_DEPTH + 1) + "|Q|", "too_deep", ""),
]


@pytest.mark.parametrize(("marked", "problem", "cure"), MISTAKES)
def test_a_mistake_has_its_place_and_cure(marked, problem, cure):
    before, wrong, after = marked.split("|")
    error = mistake(score=before + wrong + after)
    found = error.rule, error.limits["start"], error.limits["end"], error.limits["cure"]
    assert found == (problem, len(before), len(before + wrong), cure)


@pytest.mark.parametrize("text", ["1/N", "1/uniform()"])
def test_explore_knows_only_the_clock(text):
    error = mistake(explore=text)
    assert (error.field, error.rule, error.limits["place"]) == ("explore", "not_here", 3)
    assert error.limits["allowed"].startswith("t K T + ") and "uniform" not in error.limits["allowed"]
    assert {problem for _, problem, _ in MISTAKES} | {error.rule} == set(PROBLEMS)


def test_a_document_is_refused_with_the_setting_the_place_and_what_is_allowed():
    with pytest.raises(ValueError, match="allowed") as raised:
        experiment("ucb1", {"kind": "formula", "score": "Q + 2N"})
    assert str(pickle.loads(pickle.dumps(raised.value))) == (
        'strategies[1].score is "Q + 2N"; at character 6: An operator is missing before N. To multiply, '
        "write *. Did you mean Q + 2*N? Numbers and these are allowed: Q N S V t K T + - * / ^ "
        "sqrt() ln() exp() abs() min() max() if() normal() uniform() beta()"
    )


def test_a_number_needs_no_quotes_and_other_values_are_refused():
    assert Formula(score=1, explore=0.1).settings == Formula(score="1", explore=" 0.1").settings
    for other in (None, True, ["Q"], math.nan, 10**400):
        with pytest.raises(ExperimentError, match=r"^score is"):
            Formula(score=other)


@pytest.mark.parametrize(
    "code",
    [
        *(
            "__import__('os')",
            "Q.__class__",
            "Q[0]",
            "Q.sum()",
            "lambda: 1",
            "[Q for Q in N]",
            "'Q'",
            "f'{Q}'",
        ),
        *(
            "(Q := 1)",
            "Q if N else t",
            "Q and N",
            "not Q",
            "~Q",
            "Q @ N",
            "Q // N",
            "Q % N",
            "Q << 1",
            "Q; N",
        ),
        *(
            "True",
            "None",
            "1j",
            "0x10",
            "1_000",
            "max(*Q)",
            "max(**Q)",
            "beta(a=1, b=1)",
            "Q # N",
            "Q\0",
            "...",
        ),
    ],
)
def test_the_rest_of_python_is_refused(code):
    assert mistake(score=code).limits["place"] <= len(code)


@settings(max_examples=300)
@given(near_formulas | st.text(max_size=12))
def test_any_text_is_a_tree_of_listed_operations_or_a_mistake_inside_it(text):
    try:
        tree = parse(text)
    except FormulaError as error:
        assert 0 <= error.limits["start"] <= error.limits["end"] <= len(text)
        assert str(error).isprintable()
        tree = parse(error.limits["cure"] or "Q")
    for node in tree.walk():
        operands = 0 if node.symbol in (*NAMES, "number") else OPERATIONS[node.symbol].operands
        assert len(node.operands) == operands


@settings(max_examples=300)
@given(formulas(draws=False))
def test_any_formula_means_what_it_does_in_python(text):
    functions = {"ln": np.log, "min": np.minimum, "max": np.maximum, "where": np.where, "f": np.float64}
    names = {name: np.float64(number) for name, number in VALUES.items()} | functions
    python = text.replace("^", "**").replace("if(", "where(")
    for number in ("0.5", "1e300", "2.0", "0.0"):
        python = python.replace(number, f"f({number})")
    with np.errstate(all="ignore"):
        expected = float(eval(python, {"sqrt": np.sqrt, "exp": np.exp, **names}))
    assert value(text) == pytest.approx(expected, nan_ok=True)


@settings(max_examples=100)
@given(formulas(), formulas(per_arm=False), st.sampled_from(["gaussian", "bernoulli"]))
def test_any_formula_plays_and_is_stored_whole(score, explore, rewards):
    document = {"kind": "formula", "score": score, "explore": explore}
    played = experiment(document, steps=8, runs=3, arms=3, rewards=rewards)
    assert simulate(played).outcomes[0].pulls.sum() == pytest.approx(8)
    assert Experiment.from_dict(played.to_dict()) == played
