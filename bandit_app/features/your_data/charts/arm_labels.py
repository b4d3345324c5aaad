"""Arms' names in a chart, where they must be short and still tell the arms apart."""

from bandit_app.charts.figure import Json, literal, rows_axis
from bandit_app.features.your_data.fitted_arms import FittedArms

WIDTH = 18


def arms_axis(arms: FittedArms) -> Json:
    return rows_axis([literal(arms.name(arm, WIDTH)) for arm in arms.shown])


def legend_name(arms: FittedArms, arm: int) -> Json:
    return {"name": literal(arms.name(arm, WIDTH))}
