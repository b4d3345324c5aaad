"""A finished study or map as plain text."""

from bandit_app.charts.comparison import styles_of
from bandit_app.exports.text import paragraph, printable, text_table
from bandit_app.features.studies.results import MapResult, TuneResult
from bandit_app.features.studies.wording import map_sentence, study_styles, swept_text, tuned_sentence
from bandit_app.text import names
from bandit_app.text.i18n import Texts
from bandit_app.text.verdict import interval_text, regret_decimals


def study_text(t: Texts, tuned: TuneResult) -> str:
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
    sentence = paragraph(*tuned_sentence(t, tuned.swept, fresh, styles))
    return "\n\n".join([sentence, text_table(rows, text_columns=2), paragraph(method_text(t, tuned))])


def method_text(t: Texts, tuned: TuneResult) -> str:
    seeds = {"tuning": str(tuned.experiment.seed), "fresh": str(tuned.fresh.experiment.seed)}
    return t("tune.method", world=names.world_text(t, tuned.experiment), count=tuned.study.size, **seeds)


def map_text(t: Texts, mapped: MapResult) -> str:
    """A row per world, with its winner and each strategy's mean regret."""
    styles, played = styles_of(t, mapped.experiment), mapped.played()
    labels = [printable(style.name) for style in styles]
    rows = [[*(t(f"map.{name}.axis") for name in played[0][0]), t("map.winner"), *labels]]
    for place, result in played:
        winner, decimals = result.verdict.winner, regret_decimals(result)
        rows.append(
            [
                *map(t.short, place.values()),
                t("map.undecided") if winner is None else labels[winner],
                *(t.number(regret.mean, decimals) for regret in result.regrets),
            ]
        )
    sentence = map_sentence(t, [result for _, result in played], styles)
    world = t("map.base", field="; ".join(labels), world=names.world_text(t, mapped.experiment))
    notes = paragraph(t("cli.map_figures"), world)
    return "\n\n".join([paragraph(*sentence), text_table(rows, text_columns=3), notes])
