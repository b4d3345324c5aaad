"""From a table's text to its fit or its refusal."""

import json

import pytest

from bandit_app.tables import Draft, understand
from bandit_app.text.i18n import LANGUAGES, Texts, UserError


def fit(source, **options):
    """Also checks that all that is said about the table can be said in each language."""
    reading = understand(Draft(source).corrected(**options))
    if reading.error:
        raise reading.error
    result = reading.fit
    labels = [label for doubt in result.doubts for label, _ in doubt.answers]
    for notice in (
        *result.notes,
        *result.warnings,
        *result.reading,
        *(d.message for d in result.doubts),
        *labels,
    ):
        assert len({notice.text(Texts(language)) for language in LANGUAGES}) == len(LANGUAGES)
    return result


def kinds(source, **options):
    return [doubt.kind for doubt in fit(source, **options).doubts]


def answered(source, choice=0, **options):
    """The fit after that answer to the only doubt. Every answer must survive JSON and settle it."""
    (doubt,) = fit(source, **options).doubts
    draft = Draft(source).corrected(**options)
    fits = [understand(draft.answered(**json.loads(json.dumps(each)))).fit for _, each in doubt.answers]
    assert not any(each.doubts for each in fits)
    return fits[choice]


def means(source, **options):
    return {arm.name: arm.mean for arm in fit(source, **options).arms}


def refusal(source, **options):
    with pytest.raises(UserError) as caught:
        fit(source, **options)
    assert caught.value.text(Texts("id")) != str(caught.value)
    return caught.value


def text_of(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"
