"""Mutated links, experiments and tables, under caps on time and memory: ``python -m benchmarks.fuzz``.

Anything but a result or a named error ends the run. The tests hold a quick version of this.
"""

import base64
import json
import random
import resource
import signal
import time
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path

from bandit_app import links
from bandit_app.experiments import documents, presets
from bandit_app.tables import Draft, understand
from bandit_app.text import names
from bandit_app.text.i18n import Texts, UserError
from bandit_core import ExperimentError, NoEffectWarning

SECONDS_EACH, SECONDS_PER_INPUT, MEGABYTES = 30, 5, 1000
TABLES = [
    (Path(__file__).parents[1] / "examples" / "campaign.csv").read_bytes(),
    b"Made-up log\n\narm;reward\nA;1,5\nB;-2\nA;2,5\nB;1.200,25\n",
    "A\tB\r\nyes\tno\r\nno\tno\r\nyes\t\r\n".encode("utf-16"),
    b'name,mean,sd\n"a, b",1.5,0.2\nc,2e3,7\n',
    b"date,arm,device,visitors,clicks,CTR\n30/12,A,x,90,3,3.3%\n30/12,B,y,10,1,10%\n1/1,A,y,95,9,9.5%\n1/1,B,x,80,4,5%\n",
    b"user_id,arm,revenue\n1,A,3.5\n2,B,\n1,A,4\n3,B,7\n3,A,0\n4,B,2\n",
]
EXPERIMENTS = [json.dumps(preset.to_dict()).encode() for preset in presets.PRESETS.values()]
SPLICES = [
    *(bytes([byte]) for byte in b'0-.,;:%"[]{}\n\t\0\xff'),
    *(
        word.encode()
        for word in ("null", "true", "NaN", "1e999", "1e-999", "999999", "\\ud800", "١٢", "[]", "")
    ),
]
chance = random.Random(0)


def mutated(data: bytes) -> bytes:
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice((0, 0, 1, 2, 8))
        piece = chance.choice([*SPLICES, data[start : start + 30], chance.randbytes(2)])
        data = data[:start] + piece * chance.choice((1,) * 30 + (2, 50, 5000)) + data[end:]
    return data


def open_link(document: bytes) -> object:
    """Half are damaged once more after packing."""
    token = b"1." + base64.urlsafe_b64encode(zlib.compress(document))
    return links.decode((mutated(token) if chance.random() < 0.5 else token).decode("latin-1"))


def open_table(data: bytes) -> object:
    reading = understand(Draft(data))
    if reading.error:
        raise reading.error
    return reading.fit and reading.fit.bandit()


def fuzz(name: str, samples: list[bytes], parse: Callable[[bytes], object]) -> None:
    opened, refused, slowest, end = 0, 0, 0.0, time.monotonic() + SECONDS_EACH
    while (start := time.monotonic()) < end:
        data = mutated(chance.choice(samples))
        signal.alarm(SECONDS_PER_INPUT)  # unhandled, it kills the process
        try:
            parse(data)
            opened += 1
        except (UserError, ExperimentError) as error:
            names.error_text(Texts("id"), error).encode()
            refused += 1
        except Exception as error:
            error.add_note(f"input: {data[:2000]!r}")
            raise
        slowest = max(slowest, time.monotonic() - start)
    signal.alarm(0)
    print(f"{name}: {opened:,} opened, {refused:,} refused by name, slowest {slowest:.2f} s")


def main() -> None:
    warnings.simplefilter("ignore", NoEffectWarning)
    resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES * 10**6,) * 2)
    fuzz("links", EXPERIMENTS, open_link)
    fuzz("experiments", EXPERIMENTS, documents.read_experiment)
    fuzz("tables", TABLES, open_table)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")


if __name__ == "__main__":
    main()
