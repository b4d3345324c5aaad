"""Documents as URL-safe tokens: a format number, a dot, then zlib-compressed JSON in base64url."""

import base64
import json
import zlib
from typing import Any

from bandit_app.experiments.documents import MAX_BYTES, parse_json
from bandit_app.text.i18n import UserError
from bandit_core import Experiment, Strategy
from bandit_core.document.bandit import Bandit
from bandit_core.document.own_bandit import TIMING, OwnBandit
from bandit_core.strategies import BUILT_IN

FORMAT = "1"
ALWAYS_WRITTEN = ("steps", "runs", "seed")
MAX_TOKEN = 60_000  # for reading: the web server refuses a request line over 64 KB
# For writing. Over a real network the server refuses a request of about 16 KB, headers included, so a whole
# link stays within 14,000 characters. This leaves 200 of them for the site and the page.
MAX_QUERY = 13_800

# Text that zlib may refer to, which keeps a link short enough for a coarse QR code.
# Every stored link depends on these exact bytes: a different dictionary needs a new FORMAT.
DICTIONARY = (
    b'"prior_mean":,"prior_sd":,"sigma":,"baseline":false,"temperature":,"pulls_per_arm":,"gamma":0.99,'
    b'"window":,"schedule":"exponential","linear","epsilon_min":0.0,"alpha":null,"label":"UCB1, c = ",'
    b'{"kind":"uniform"},{"kind":"thompson"},{"kind":"gradient"},{"kind":"softmax"},{"kind":"kl_ucb"},'
    b'{"kind":"explore_then_commit"},{"kind":"discounted_ucb"},{"kind":"sliding_ucb"},'
    b'"rewards":"bernoulli","arms":,"center":,"spread":0.0,"noise":,"drift":0.01,"shuffle_every":,"batch":,'
    b'"names":["A","B","C","D"],"epsilon":0.1,"epsilon0":0.3,"beta":0.005,"q0":5.0,"alpha":0.1,"c":1.0},'
    b'{"version":1,"bandit":{"means":[1.764052345967664,0.4001572083672233,0.9787379841057392,'
    b"2.240893199201458,1.8675579901499675,-0.977277879876411,0.9500884175255894,-0.1513572082976979,"
    b'-0.10321885179355784,0.41059850193837233]},"steps":1000,"runs":500,"seed":0,"strategies":['
    b'{"kind":"epsilon_decay"},{"kind":"epsilon_greedy"},{"kind":"optimistic"},{"kind":"ucb1"}]}'
)


def pack(document: Any) -> str:
    compressor = zlib.compressobj(9, zdict=DICTIONARY)
    text = json.dumps(document, separators=(",", ":"), ensure_ascii=False)
    data = compressor.compress(text.encode()) + compressor.flush()
    return f"{FORMAT}.{base64.urlsafe_b64encode(data).decode().rstrip('=')}"


def unpack(token: str) -> Any:
    """The document in ``token``. zlib's checksum catches a link that was cut or altered."""
    if len(token) > MAX_TOKEN:
        raise UserError("link.too_long", limit=MAX_TOKEN)
    version, dot, payload = token.strip().partition(".")
    if version != FORMAT or not dot:
        newer = dot and version.isascii() and version.isdigit() and len(version) < 4
        raise UserError("link.newer", version=version) if newer else UserError("link.not_a_link")
    decompressor = zlib.decompressobj(zdict=DICTIONARY)
    try:
        encoded = payload.encode("ascii")
        whole_bytes = encoded[:-1] if len(encoded) % 4 == 1 else encoded
        data = decompressor.decompress(base64.urlsafe_b64decode(whole_bytes + b"=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise UserError("link.altered") from None
    if not decompressor.eof and len(data) <= MAX_BYTES:
        raise UserError("link.cut_short")
    return parse_json(data)


def compact_strategy(strategy: Strategy) -> dict[str, Any]:
    """Its document without a built-in kind's defaults, which never change. A plugin's might."""
    defaults = type(strategy)().to_dict() if type(strategy) in BUILT_IN else {"label": None}
    return {"kind": strategy.kind} | _without(strategy.to_dict(), defaults)


def compact(experiment: Experiment) -> dict[str, Any]:
    """The document without its defaults, but for the keys that ``DICTIONARY`` expects in every link."""
    defaults = Bandit().to_dict()
    if isinstance(experiment.bandit, OwnBandit):  # its parameters may have the names of a bandit's keys
        defaults = {name: defaults[name] for name in TIMING}
    bandit = _without(experiment.bandit.to_dict(), defaults)
    if experiment.bandit.lists_means:
        bandit.pop("arms", None)
    strategies = [compact_strategy(strategy) for strategy in experiment.strategies]
    optional = {name: p.default for name, p in experiment.parameters.items() if name not in ALWAYS_WRITTEN}
    return _without(experiment.to_dict(), optional) | {"bandit": bandit, "strategies": strategies}


def _without(document: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if key not in defaults or value != defaults[key]}


def encode(experiment: Experiment) -> str:
    return pack(compact(experiment))


def decode(token: str) -> Experiment:
    return Experiment.from_dict(unpack(token))
