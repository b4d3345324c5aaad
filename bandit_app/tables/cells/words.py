"""The words that headers and cells are recognised by."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

_VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
_WORDS = {kind: frozenset(words.casefold().split()) for kind, words in _VOCABULARY["words"].items()}
_PARTS = {kind: "|".join(parts.split()) for kind, parts in _VOCABULARY["parts"].items()}
_NEGATIONS = _WORDS["negations"]

YES = "true|yes|y|ya|iya|benar"
NO = "false|no|n|tidak|tdk|salah"
NONE, UNKNOWN = "|none|-|--|–|—", r"|na|n/a|#n/a|nan|null|\\n|k\.a\."
MISSING = NONE + UNKNOWN
# Labels that mark a totals row by themselves. Other words need the numbers to agree.
TOTAL = re.compile(
    r"(?i)((grand |sub ?)?totals?|sum|overall|average|mean|jumlah|rata-rata)"
    r"( (all|semua|keseluruhan|total))?:?|(grand |sub ?)?totals? ?: .+"
)
METRICS = frozenset(("trials", "successes", "failures", "rate", "mean", "sd"))
CURRENCY_SIGNS = "$€£¥₹₽₩₺₫₱฿"

_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")
_WORD, _HUMP = re.compile(r"[^\W_]+"), re.compile(r"(?<=[a-z])(?=[A-Z])")
_MEANINGS = {word: kind for kind, words in _VOCABULARY["meanings"].items() for word in words.lower().split()}
# The English abbreviation of each month, by its names in all languages.
MONTHS = {
    name[:length]: names[:3]
    for names in _VOCABULARY["months"]
    for name in names.split()
    for length in range(3, len(name) + 1)
}


def tidy(text: str) -> str:
    """``text`` with composed accents, single spaces and no control characters."""
    return " ".join(_CONTROLS.sub("", unicodedata.normalize("NFC", text)).split())


def fold(text: str) -> str:
    """The form in which two spellings of a name are equal."""
    return tidy(text).casefold()


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(_HUMP.sub(" ", text[:200])))


def _stems(word: str) -> tuple[str, ...]:
    return (word, word.removesuffix("s")) if len(word) > 2 else (word,)


def says(text: str, kind: str) -> bool:
    """Whether the text has one of the vocabulary's words of that kind, or one of its parts of words."""
    if kind in _PARTS:
        return re.search(_PARTS[kind], " ".join(words_of(text))) is not None
    return any(stem in _WORDS[kind] for word in words_of(text) for stem in _stems(word))


def says_only(text: str, *kinds: str) -> bool:
    """True for "Day no." and the kinds "periods" and "counters", but not for "spend per day"."""
    words = words_of(text)
    return bool(words) and all(any(word in _WORDS[kind] for kind in kinds) for word in words)


def keyword(text: str) -> str | None:
    """What the text means if it is a header word and nothing else."""
    return next((_MEANINGS[stem] for stem in _stems(fold(text)) if stem in _MEANINGS), None)


def _is_negated(text: str) -> bool:
    """A header like "No. of clicks" negates nothing."""
    return says(text, "negations") and not re.search(r"(?i)no\.|no.of", text)


@lru_cache(maxsize=4096)
def _meaning(header: str) -> str | None:
    found = set(map(keyword, words_of(header)))
    if says_only(header, "counters", "periods") or (identifies_rows(header) and not found & {"arm", "name"}):
        return "id"
    if says(header, "statistics"):
        return "statistic"
    said = next(filter(found.__contains__, _VOCABULARY["meanings"]), "rate" if "%" in header else None)
    return "failures" if said == "successes" and _is_negated(header) else said


def meaning(header: str) -> str | None:
    """What a header says its column holds."""
    return _meaning(header[:200])


def negates(text: str, other: str) -> bool:
    """True for "Not converted" and "Converted", "Unopened" and "Opened", or "Nein" and "Ja"."""
    words, others = words_of(text), words_of(other)
    if not words or not others or words == others:
        return False
    if set(words) <= _NEGATIONS or (text, other) == ("0", "1"):
        return not set(others) & _NEGATIONS and len(others) == 1
    rest = [word for word in words if word not in _NEGATIONS]
    if len(rest) < len(words):
        return not set(others) & _NEGATIONS and any(a[:4] == b[:4] for a in rest for b in others)
    return any("".join(words) == prefix + "".join(others) for prefix in _WORDS["negating_prefixes"])


def names_arms(header: str) -> bool:
    """True for "variant" and "arm id", but not for "Variant A", which is itself an arm."""
    words = [word for word in words_of(header) if word not in _WORDS["numbering"]]
    return bool(words) and all(keyword(word) in ("arm", "name") for word in words)


def names_control(arm: str) -> bool:
    return says(arm, "incumbents") or "control" in map(keyword, words_of(arm))


def in_series(names: Sequence[str]) -> bool:
    """True for names that differ only in a letter or a number, as "Ad 1" and "Ad 2" do."""
    split = [re.findall(r"\d+|[^\W\d_]+", fold(name)) or [""] for name in names]
    marked = all(len(words[-1]) == 1 or words[-1].isdigit() for words in split)
    return marked and len({tuple(words[:-1]) for words in split}) == 1


def look_like_arms(names: Sequence[str], *, strictly: bool = False) -> bool:
    """True for "A, B" and "Variant 1, Variant 2", and unless ``strictly`` for "Control, Green"."""
    if len(names) < 2:
        return False
    if in_series(names) and (fold(names[0])[-1:] in ("a", "а") or meaning(names[0]) in ("arm", "name")):
        return True
    return not strictly and (any(map(names_control, names)) or all(meaning(name) == "arm" for name in names))


@lru_cache(maxsize=4096)
def is_total_phrase(label: str) -> bool:
    """True for "Gesamt" and "All variants", but not for "Total Care"."""
    others = (word for word in words_of(label) if not says(word, "totals") and word not in _WORDS["fillers"])
    return says(label, "totals") and all(keyword(word) in ("arm", "name") for word in others)


def identifies_rows(header: str) -> bool:
    """True for "order id" and "Kundennummer"."""
    who, ids, words = f"{_PARTS['people']}|{_PARTS['traces']}", _PARTS["ids"], words_of(header)
    joined = re.fullmatch(f"(?:{who}) ?(?:{ids})|(?:{ids}) (?:{who})", " ".join(words))
    return bool(joined or {"id", "uid", "uuid"} & set(words))


def identifies_people(header: str) -> bool:
    """True for "id", "user id" and "customer", but not for "product id" or "user type"."""
    if not identifies_rows(header):
        return re.fullmatch(_PARTS["people"], fold(header)) is not None
    who = len(words_of(header)) == 1 or says(header, "people") or says(header, "traces")
    return who and not says(header, "things")


def are_metrics(names: Sequence[str], kinds: int) -> bool:
    """Whether most names are nothing but words like "visitors" and "clicks", of so many ``kinds``."""
    plain = [name for name in names if all(keyword(word) or word in _NEGATIONS for word in words_of(name))]
    said = [each for each in map(meaning, plain) if each in (*METRICS, "measure")]
    return 2 * len(said) > len(names) and len(set(said)) >= kinds


def says_money(header: str) -> bool:
    return says(header, "money") or any(sign in header for sign in CURRENCY_SIGNS)


def worth_of(outcome: str, amount: bool) -> str:
    """Whether an outcome is named as a "cost", as a "gain", in "plain" words like "value", or "unknown"."""
    rest, costs = re.subn(_PARTS["costs"], " ", " ".join(words_of(outcome)))  # "no show" is not negated
    if costs and _is_negated(rest) and _is_negated(outcome):
        return "gain"
    if costs or _is_negated(outcome) or meaning(outcome) == "failures" or says(outcome, "often_costs"):
        return "cost"
    gain = says(outcome, "gains") or meaning(outcome) == "successes"
    if says(outcome, "durations") and (amount or not gain):  # "first time purchase" is no duration
        return "cost"
    named = re.findall(r"[^\W\d]{2,}", rest)
    if gain or all(meaning(word) or says(word, "plain") for word in named):
        return "gain" if gain else "plain"
    return "gain" if says_money(outcome) else "unknown"


def names_experiment(header: str) -> bool:
    """True for "Test name" and "Metric", but not for "test score"."""
    return re.fullmatch(_PARTS["experiments"], " ".join(words_of(header))) is not None


def names_nothing(arm: str) -> bool:
    """True for "No e-mail", the arm that gets no treatment."""
    return _is_negated(arm) and words_of(arm)[0] in _NEGATIONS and not re.search(r"\d", arm)
