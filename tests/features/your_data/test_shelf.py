"""The tables that are kept for Back and a reload."""

from bandit_app.features.your_data import shelf
from bandit_app.features.your_data.shelf import Shelf, Tables
from bandit_app.tables import Draft

TYPED = Tables(attempt=Draft("arm,rate"))


def test_a_table_is_found_by_its_own_browser_alone():
    kept = Shelf()
    kept.put(("ann", "1.a"), TYPED)
    assert [kept.get(place) for place in (("ann", "1.a"), ("bob", "1.a"), ("ann", None))] == [
        TYPED,
        Tables(),
        Tables(),
    ]


def test_one_browsers_many_tables_push_out_only_its_own():
    kept = Shelf()
    kept.put(("ann", None), TYPED)
    for token in map(str, range(1500)):
        kept.put(("bob", token), TYPED)
    kept.put(("bob", "huge"), Tables(attempt=Draft("x" * (shelf.MAX_BYTES - 10**5))))
    assert kept.get(("ann", None)) == kept.get(("bob", "1499")) == TYPED
    assert sum(kept.get(("bob", str(token))) == TYPED for token in range(1500)) == shelf.MAX_PER_BROWSER
