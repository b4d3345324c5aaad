"""Hypothesis strategies for experiments and for JSON that is not one."""

from functools import partial
from operator import itemgetter

from hypothesis import strategies as st

from bandit_core import Choice, Experiment, ExperimentError, Flag, StepSize, Whole
from bandit_core.formula.parameter import Expression
from bandit_core.strategies import BUILT_IN
from tests.support.formulas import formulas


def _values(parameter):
    if isinstance(parameter, Flag):
        return st.booleans()
    if isinstance(parameter, Choice):
        return st.sampled_from(parameter.options)
    if isinstance(parameter, Expression):
        return formulas(per_arm=parameter.per_arm)
    if isinstance(parameter, Whole):
        return st.integers(1, 12) | st.integers(parameter.low, parameter.high)
    numbers = st.floats(*parameter.slider) | st.floats(parameter.low, parameter.high)
    return st.none() | numbers if isinstance(parameter, StepSize) else numbers


def is_strategy(document):
    """Whether its parameters also agree with each other."""
    try:
        return bool(Experiment.from_dict({"strategies": [document]}))
    except ExperimentError:
        return False


def _strategy(kind):
    optional = {name: _values(parameter) for name, parameter in kind.parameters.items()}
    return st.fixed_dictionaries(
        {"kind": st.just(kind.kind)}, optional=optional | {"label": st.text(max_size=20)}
    ).filter(is_strategy)


@st.composite
def bandits(draw):
    rewards, arms = draw(st.sampled_from(["gaussian", "bernoulli"])), draw(st.integers(2, 6))
    size = st.floats(0, 3) | st.floats(0, 1e12)
    mean = st.floats(0, 1) if rewards == "bernoulli" else st.floats(-3, 3) | st.floats(-1e12, 1e12)

    def per_arm(values):
        return st.lists(values, min_size=arms, max_size=arms)

    change = st.fixed_dictionaries({"step": st.integers(1, 35), "means": per_arm(mean)})
    step = itemgetter("step")
    listed = st.lists(change, max_size=3, unique_by=step).map(partial(sorted, key=step))
    shape = st.lists(st.floats(0.1, 50) | st.floats(1e-12, 1e12), min_size=2, max_size=2)
    fixed = st.fixed_dictionaries(
        {"means": per_arm(mean)}, optional={"names": per_arm(st.text(max_size=20)), "changes": listed}
    )
    drawn = st.fixed_dictionaries(
        {"arms": st.just(arms)}, optional={"center": mean, "spread": size, "beta_shape": shape}
    )
    few = st.integers(0, 9)
    changes = {"drift": size, "shuffle_every": few, "batch": st.integers(1, 9), "delay": few}
    extras = st.fixed_dictionaries({}, optional=changes | {"noise": size | per_arm(size)})
    return {"rewards": rewards} | draw(fixed | drawn) | draw(extras)


documents = st.fixed_dictionaries(
    {
        "bandit": bandits(),
        "steps": st.integers(1, 30),
        "runs": st.integers(1, 130),
        "seed": st.integers(0, 2**53 - 1),
        "strategies": st.lists(st.sampled_from(BUILT_IN).flatmap(_strategy), min_size=1, max_size=3),
    }
)
experiments = st.builds(
    lambda document, unscored: Experiment.from_dict(document | {"score_from": unscored % document["steps"]}),
    documents,
    st.just(0) | st.integers(0, 30),
)

junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


@st.composite
def damaged_documents(draw):
    """A full document with one value, at any depth, replaced by junk."""
    holder = [draw(experiments).to_dict()]
    parent, key = holder, 0
    while isinstance(parent[key], dict | list) and draw(st.integers(0, 9)):
        parent = parent[key]
        key = draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
    parent[key] = draw(junk)
    return holder[0]
