"""A finished study or map as plain text."""

from bandit_app.charts.comparison import styles_of
from bandit_app.exports.text import TextRows, paragraph, printable, text_table
from bandit_app.features.studies.results import MapResult, TuneResult
from bandit_app.features.studies.wording import (
    cell_outcome,
    map_sentence,
    study_styles,
    swept_text,
    tuned_sentence,
)
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import interval_text, regret_decimals


def standings(t: Texts, finished: TuneResult | MapResult) -> tuple[TextRows, int]:
    """The table, and how many of its columns hold words."""
    return (_study_rows(t, finished), 2) if isinstance(finished, TuneResult) else (_map_rows(t, finished), 3)


def _study_rows(t: Texts, tuned: TuneResult) -> TextRows:
    styles, fresh = study_styles(t, tuned.study, tuned.experiment), tuned.fresh
    decimals = regret_decimals(fresh)
    columns = "setting", "tuning", "fresh"
    rows = [[t("verdict.column.strategy"), *(t(f"tune.column.{column}") for column in columns)]]
    for index in fresh.verdict.ranking:
        found, regret = tuned.swept[index], fresh.regrets[index]
        setting = swept_text(t, found.sweep, found.best.strategy) or t("tune.untuned")
        interval = interval_text(t, regret, decimals)
        rows.append(
            [
                printable(styles[index].name),
                t("tune.at_edge", setting=setting) if found.edges else setting,
                t.number(found.best.regret.mean, decimals),
                t.number(regret.mean, decimals) + (f" ({interval})" if interval else ""),
            ]
        )
    return rows


def study_text(t: Texts, tuned: TuneResult) -> str:
    styles = study_styles(t, tuned.study, tuned.experiment)
    sentence = paragraph(*tuned_sentence(t, tuned.swept, tuned.fresh, styles))
    return "\n\n".join([sentence, text_table(*standings(t, tuned)), paragraph(method_text(t, tuned))])


def method_text(t: Texts, tuned: TuneResult) -> str:
    seeds = {"tuning": str(tuned.experiment.seed), "fresh": str(tuned.fresh.experiment.seed)}
    return t("tune.method", world=names.world_text(t, tuned.experiment), count=tuned.study.size, **seeds)


def _map_rows(t: Texts, mapped: MapResult) -> TextRows:
    """A row per world, with its winner and each strategy's mean regret."""
    styles, played = styles_of(t, mapped.experiment), mapped.played()
    labels = [printable(style.name) for style in styles]
    x, y = mapped.world_map.x, mapped.world_map.y
    rows = [[x.text(t, "axis"), y.text(t, "axis"), t("map.winner"), *labels]]
    for place, result in played:
        decimals = regret_decimals(result)
        rows.append(
            [
                *map(t.short, place.values()),
                printable(cell_outcome(t, result, styles)),
                *(t.number(regret.mean, decimals) for regret in result.regrets),
            ]
        )
    return rows


def map_notes(t: Texts, mapped: MapResult) -> str:
    field = "; ".join(names.labels(t, mapped.experiment))
    return f"{t('map.figures')} {t('map.base', field=field, world=names.world_text(t, mapped.experiment))}"


def map_text(t: Texts, mapped: MapResult) -> str:
    sentence = map_sentence(t, [result for _, result in mapped.played()], styles_of(t, mapped.experiment))
    return "\n\n".join(
        [paragraph(*sentence), text_table(*standings(t, mapped)), paragraph(map_notes(t, mapped))]
    )
