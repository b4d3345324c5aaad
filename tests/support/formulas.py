"""Hypothesis strategies for formulas, and for text that is almost one."""

from hypothesis import strategies as st

from bandit_core.formula.tokens import MEANT, SIGNS, SPELLINGS, WORDS
from bandit_core.formula.tree import CLOCK_NAMES, NAMES


def formulas(*, per_arm=True, draws=True):
    leaves = ["0.5", "1e300", "2.0", "0.0", *(NAMES if per_arm else CLOCK_NAMES)]
    shapes = ["{}+{}", "{} - {}", "{}*{}", "{}/{}", "{}^{}", "-{}", "({})", "min({}, {})", "max({}, {})"]
    shapes += ["sqrt({})", "ln({})", "exp({})", "abs({})", "if({} < {}, {}, 2.0)", "if({} >= 0.5, {}, {})"]
    if per_arm and draws:
        leaves, shapes = [*leaves, "normal()", "uniform()"], [*shapes, "beta({}, {})"]

    def grown(depth):
        if not depth:
            return st.sampled_from(leaves)
        inner = grown(depth - 1)
        return inner | st.builds(str.format, st.sampled_from(shapes), inner, inner, inner)

    return grown(3).filter(lambda text: len(text) <= 300)


_piece = st.sampled_from([*WORDS, *SIGNS, *SPELLINGS, *MEANT, *"01. \nqe_'\0\ud800"])


@st.composite
def _damaged(draw):
    text = draw(formulas())
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(_piece | st.just("")) + text[at + draw(st.integers(0, 2)) :]


near_formulas = _damaged() | st.lists(_piece, max_size=8).map("".join)
