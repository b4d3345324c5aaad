"""A progress bar for a terminal or a notebook."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from bandit_app.text.i18n import Texts


@contextmanager
def progress_bar(t: Texts, **options: Any) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. Without tqdm ``options``, only a terminal shows it."""
    shape = t("cli.simulating") + " {percentage:3.0f}% |{bar}| {elapsed} < {remaining}"
    options.setdefault("disable", None)
    with tqdm(total=1000, bar_format=shape, leave=False, smoothing=0, **options) as bar:

        def show(share: float) -> None:
            bar.update(int(1000 * share) - bar.n)

        yield show
