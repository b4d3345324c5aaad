import base64
import json
import zlib
from pathlib import Path

import pytest
import zxingcpp
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bandit_app import links, sharing
from bandit_app.experiments import documents, presets
from bandit_app.text import names
from bandit_app.text.i18n import LANGUAGES, Texts, UserError
from bandit_core import Experiment, ExperimentError, simulate
from tests.support.apps import experiment
from tests.support.documents import damaged_documents, experiments

STORED = json.loads((Path(__file__).parent / "data" / "stored_links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("stored", STORED, ids=["gaussian", "bernoulli"])
def test_links_and_files_of_format_1_open_whole_with_the_same_numbers(stored):
    """Users keep these. If this fails, add a migration; never regenerate the data."""
    opened = links.decode(stored["token"])
    assert opened == Experiment.from_dict(stored["experiment"])
    regrets = [strategy["regret"] for strategy in simulate(opened).summary()["strategies"]]
    assert regrets == pytest.approx(stored["regrets"], abs=1e-6)


@pytest.mark.parametrize("stored", STORED, ids=["gaussian", "bernoulli"])
def test_a_stored_link_is_written_again_as_it_was(stored):
    assert links.unpack(links.encode(links.decode(stored["token"]))) == links.unpack(stored["token"])


@given(experiments)
def test_round_trip(played):
    assert links.decode(links.encode(played)) == played


def test_every_cut_and_every_changed_character_is_noticed():
    played = experiment({"kind": "ucb1", "c": 1.25}, means=[0.5, 0.25])
    token = links.encode(played)
    for position in range(2, len(token)):
        with pytest.raises(UserError, match="end is missing"):
            links.decode(token[:position])
        altered = token[:position] + ("A" if token[position] != "A" else "z") + token[position + 1 :]
        assert _opened(links.decode, altered) in (None, played)


@pytest.mark.parametrize(
    ("token", "message"),
    [
        ("", "not in Bandit Arena's format"),
        ("2.abc", "format 2"),
        ("1.é", "changed"),
        ("1." + "A" * 60_000, "longer"),
    ],
    ids=["empty", "newer", "foreign", "long"],
)
def test_a_damaged_link_names_the_cause(token, message):
    with pytest.raises(UserError, match=message):
        links.decode(token)


def test_a_link_that_unpacks_to_far_more_is_refused():
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 40_000_000, 9)).decode()
    with pytest.raises(UserError, match="larger than 4 MB"):
        links.decode(f"1.{bomb}")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"{,}", "line 1, column 2"), (b"[" * 200_000, "nested"), (b"9" * 5000, "digits"), (b'"\xe9"', "UTF-8")],
    ids=["syntax", "deep", "digits", "encoding"],
)
def test_a_damaged_file_names_the_cause(data, message):
    with pytest.raises(UserError, match=message):
        documents.read_experiment(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_opens(encoding):
    text = json.dumps(presets.DEFAULT.to_dict(), indent=2).replace("\n", "\r\n")
    assert documents.read_experiment(text.encode(encoding)) == presets.DEFAULT


def _opened(parse, given_input):
    """The experiment, or ``None`` after an error that has a message in every language."""
    try:
        return parse(given_input)
    except (UserError, ExperimentError) as error:
        assert all(names.error_text(Texts(language), error).encode() for language in LANGUAGES)
        return None


@settings(max_examples=200)
@given(damaged_documents(), st.data())
@pytest.mark.slow
def test_fuzzed_links_and_files_give_a_result_or_a_named_error(document, data):
    text = json.dumps(document).encode()
    cut = data.draw(st.integers(0, len(text)))
    for content in (text, text[:cut] + data.draw(st.binary(max_size=4)) + text[cut + 1 :]):
        token = "1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()
        assert _opened(links.decode, token) == _opened(documents.read_experiment, content)
    assert _opened(links.decode, "1." + data.draw(st.text())) is None


def test_the_qr_code_of_four_edited_strategies_is_coarse_and_decodes_to_them(tmp_path):
    played = experiment(
        {"kind": "epsilon_decay", "epsilon0": 0.45, "beta": 0.02},
        {"kind": "optimistic", "q0": 12.5, "alpha": None},
        {"kind": "ucb1", "c": 0.85, "label": "Hati-hati"},
        {"kind": "ucb1", "c": 3.2},
        steps=3000,
        means=presets.LESSON_MEANS,
        noise=2.5,
    )
    link = sharing.share_link("https://example.org/", "", {"e": links.encode(played), "projector": "1"})
    (tmp_path / "code.png").write_bytes(base64.b64decode(sharing.qr_code(link).partition(",")[2]))
    with Image.open(tmp_path / "code.png") as image:
        assert image.width // 4 - 8 <= 53  # squares per side
        [code] = zxingcpp.read_barcodes(image.convert("L"))
    assert links.decode(code.text.removeprefix("https://example.org/?e=")) == played


@pytest.mark.parametrize(
    ("written", "site"),
    [
        ("192.0.2.7:8501", "http://192.0.2.7:8501/"),
        ("https://example.org/arena//", "https://example.org/arena/"),
    ],
)
def test_site_address(written, site):
    assert sharing.site_address(written) == site
    assert sharing.reaches_others(site)


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"])
def test_loopback_reaches_nobody_else(host):
    assert not sharing.reaches_others(f"http://{host}:8501/")
