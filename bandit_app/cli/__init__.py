"""The ``bandit-arena`` command. Each subcommand imports only what it needs, so ``run`` starts quickly."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from types import FrameType

from bandit_app import plugins
from bandit_app.cli import arguments, streams
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_core import ExperimentError

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED, TERMINATED = 1, 2, 130, 141, 143


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    streams.tolerate_any_encoding()
    t = Texts(arguments.language(argv))
    options = arguments.parser(t).parse_args(argv)
    signal.signal(signal.SIGTERM, _terminate)
    try:
        _load_plugins(options.plugin)
        import_module(f"bandit_app.cli.{options.module}").execute(t, options)
    except (UserError, ExperimentError) as error:
        streams.tell(str(error) if t.language == "en" else names.error_text(t, error))
        return FAILED if isinstance(error, streams.Failure) else BAD_INPUT
    except KeyboardInterrupt:
        streams.tell(t("cli.interrupted"))
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    return 0


def _terminate(number: int, frame: FrameType | None) -> None:
    """Unwinds as Ctrl+C does, so that workers stop and temporary files go."""
    sys.exit(TERMINATED)


def _load_plugins(files: Sequence[str]) -> None:
    """Loads them here, so that a broken one is reported at once, and names them for the workers."""
    paths = [os.environ.get(plugins.VARIABLE, ""), *(str(Path(file).absolute()) for file in files)]
    os.environ[plugins.VARIABLE] = os.pathsep.join(filter(None, paths))
    with redirect_stdout(sys.stderr):
        plugins.load_from_environment()
