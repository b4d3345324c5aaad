import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from bandit_app import exports
from bandit_app.cli import files
from bandit_app.cli.streams import Failure
from bandit_core import Experiment, ExperimentError, simulate
from tests.support.command import (
    COMMAND,
    PLUGIN,
    bandit_arena,
    bandit_arena_process,
    eventually,
    refusal,
    saved,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")

SMALL = {"steps": 60, "runs": 40, "strategies": [{"kind": "epsilon_decay"}, {"kind": "ucb1"}]}
RESULT = simulate(Experiment.from_dict(SMALL))
ENDLESS = SMALL | {"steps": 10**6, "runs": 10**5}

# Each process that plays it leaves a file named after its id.
ANNOUNCING = """
import os, pathlib
from bandit_core import Strategy

class Announcing(Strategy):
    def start(self):
        pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()

    def choose(self, t):
        return self.argmax(self.estimates)
"""


@pytest.mark.slow
def test_json_is_the_librarys_summary_and_streamlit_stays_unloaded(tmp_path):
    report = tmp_path / "report.html"
    arguments = "run", saved(tmp_path, SMALL), "--format", "json", "--report", report
    done = bandit_arena_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.stdout == json.dumps(RESULT.summary(), indent=2) + "\n"
    assert report.read_text(encoding="utf-8") == exports.html_report(RESULT)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert not {"streamlit", "pandas", "pyarrow", "distributed"} & imported


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], exports.text_report(RESULT) + "\n"),
        (["--lang", "id"], exports.text_report(RESULT, "id") + "\n"),
        (["--format", "csv"], exports.summary_csv(RESULT)),
        (["--format", "csv", "--table", "seeds"], exports.seeds_csv(RESULT)),
    ],
    ids=["table", "indonesian", "summary", "seeds"],
)
def test_formats_from_standard_input_with_no_progress_bar_in_a_pipe(options, expected):
    done = bandit_arena("run", "-", *options, stdin=SMALL)
    assert (done.returncode, done.stdout, done.stderr) == (0, expected, "")


def test_a_bad_document_prints_the_librarys_line():
    document = SMALL | {"steps": -5}
    with pytest.raises(ExperimentError) as error:
        Experiment.from_dict(document)
    assert refusal(bandit_arena("run", "-", stdin=document)) == str(error.value)


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["-"], "{", "not valid JSON at line 1"),
        (["-"], " " * 4_000_001, "larger than 4 MB"),
        (["absent\n.json"], "", "Cannot read absent .json"),
        (["-", "--table", "seeds"], SMALL, "needs --format csv"),
        (["-", "--plugin", "absent.py"], SMALL, "absent.py is not a Python file"),
        (["-"], {"strategies": [{"kind": "noisy_greedy"}]}, 'kind is "noisy_greedy"; allowed: one of'),
        (["-", "--report", "absent/report.html"], ENDLESS, "Cannot write absent"),
        (["-", "--report", "."], ENDLESS, "it is a folder"),
        (["experiment.json", "--report", "./experiment.json"], "", "would overwrite the experiment"),
    ],
    ids=["json", "long", "file", "table", "plugin", "unloaded", "report", "folder", "source"],
)
def test_bad_input_is_refused_before_simulating(arguments, stdin, cause, tmp_path):
    saved(tmp_path, ENDLESS)
    assert cause in refusal(bandit_arena("run", *arguments, stdin=stdin, cwd=tmp_path))


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_control_characters_never_reach_the_terminal(form):
    label = "a\x1b[2J\x07\r\x7f\x9b\u202eb"
    done = bandit_arena(
        "run", "-", "--format", form, stdin=SMALL | {"strategies": [{"kind": "ucb1", "label": label}]}
    )
    assert "[2J" in done.stdout
    assert done.stdout.replace("\n", "").isprintable()


@pytest.mark.slow
def test_an_ascii_locale_gets_lookalikes_in_the_table_and_utf_8_in_data():
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    table = bandit_arena_process("run", "-", stdin=SMALL, env=plain).stdout
    assert table.isascii()
    assert "Decaying e" in table
    assert "?" not in table
    assert "Decaying ε" in bandit_arena_process("run", "-", "--format", "csv", stdin=SMALL, env=plain).stdout


@posix_only
def test_a_closed_pipe_is_quiet_and_the_report_is_still_written(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = bandit_arena_process("run", "-", "--report", tmp_path / "report.html", stdin=SMALL, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").endswith("</html>\n")


@posix_only
def test_a_terminal_shows_a_progress_bar():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    done = bandit_arena_process("run", "-", "--format", "json", stdin=SMALL, stderr=terminal)
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        assert b"Simulating" in shown.read(4096)
    assert json.loads(done.stdout)["experiment"]["runs"] == 40


@pytest.mark.slow
def test_workers_give_the_serial_result_with_a_plugin(tmp_path):
    chatty = tmp_path / "chatty.py"
    chatty.write_text(
        f"{PLUGIN.read_text()}\n    def start(self):\n        print('start')\n\nprint('loaded')\n"
    )
    study = {"steps": 30, "runs": 4500, "strategies": [{"kind": "noisy_greedy"}, {"kind": "thompson"}]}
    arguments = "run", "-", "--format", "csv", "--table", "curves", "--plugin", chatty
    serial = bandit_arena(*arguments, stdin=study)
    parallel = bandit_arena_process(*arguments, "--workers", 2, stdin=study)
    assert serial.stdout.splitlines()[1].startswith("Noisy greedy,1,")
    assert parallel.stdout == serial.stdout


@pytest.mark.parametrize("workers", [1, 2])
def test_a_plugin_that_raises_is_named_with_its_line(workers, tmp_path):
    (tmp_path / "broken.py").write_text(ANNOUNCING.replace("self.estimates", "1 / 0"))
    document = SMALL | {"strategies": [{"kind": "announcing"}]}
    done = bandit_arena(
        "run", "-", "--plugin", "broken.py", "--workers", workers, stdin=document, cwd=tmp_path
    )
    assert refusal(done, 1).endswith("ZeroDivisionError: division by zero (broken.py:10)")


@contextmanager
def endless_run(folder, workers):
    """The command, and the ids of its simulating processes once they are all at work."""
    (folder / "announcing.py").write_text(ANNOUNCING)
    (folder / "out").mkdir()
    (folder / "out" / "report.html").write_text("old")
    document = saved(folder, ENDLESS | {"strategies": [{"kind": "announcing"}]})
    options = "--plugin=announcing.py", "--report=out/report.html", f"--workers={workers}"
    with subprocess.Popen(
        [*COMMAND, "run", document, *options],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            eventually(lambda: len(list(folder.glob("*.pid"))) == workers)
            yield process, [int(path.stem) for path in folder.glob("*.pid")]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert {path.name: path.read_text() for path in (folder / "out").iterdir()} == {"report.html": "old"}


# The workers share the command's standard error, so its end shows that they have ended too.
@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_stops_everything_and_keeps_the_old_report(workers, tmp_path):
    with endless_run(tmp_path, workers) as (process, _):
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1] == "Interrupted.\n"
        assert process.returncode == 130


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(("stop", "status"), [("terminate", 143), ("kill", -9)])
def test_workers_end_with_the_command(stop, status, tmp_path):
    with endless_run(tmp_path, 2) as (process, _):
        getattr(process, stop)()
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == status


@posix_only
@pytest.mark.slow
def test_a_killed_worker_is_reported(tmp_path):
    with endless_run(tmp_path, 2) as (process, workers):
        os.kill(workers[0], signal.SIGKILL)
        (line,) = process.communicate(timeout=60)[1].splitlines()
        assert line.startswith("A worker process ended unexpectedly")
        assert process.returncode == 1


@pytest.mark.parametrize(
    ("mishap", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "Disk full"), Failure)]
)
def test_a_write_that_stops_midway_leaves_the_old_file(mishap, raised, tmp_path, monkeypatch):
    def fail(descriptor):
        raise mishap

    (tmp_path / "report.html").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        files.write_whole(tmp_path / "report.html", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@posix_only
def test_a_report_keeps_its_link_and_its_permissions(tmp_path):
    private, link = tmp_path / "private.html", tmp_path / "link.html"
    private.touch(0o600)
    link.symlink_to(private)
    files.write_whole(link, "new")
    assert (link.is_symlink(), private.read_text(), private.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_the_installed_script_has_help_in_both_languages():
    script = Path(sys.executable).with_name("bandit-arena")
    assert "local processes" in subprocess.check_output([script, "run", "--help"], text=True)
    assert "tanda desimal" in bandit_arena("import", "--lang", "id", "--help").stdout
