"""The English and Indonesian words that headers and cells are recognised by."""

import re
import unicodedata

YES = "true|yes|y|ya|iya|benar"
NO = "false|no|n|tidak|tdk|salah"
MISSING = r"|na|n/a|#n/a|nan|null|none|-|–|—"
TOTAL = re.compile(
    r"(?i)((grand |sub ?)?totals?|sum|overall|average|mean|jumlah|rata-rata)"
    r"( (all|semua|keseluruhan|total))?:?"
)

_HEADER_WORDS = {
    "arm": "arm variant variation version group treatment bucket action condition option"
    " lengan varian variasi versi grup kelompok perlakuan aksi opsi pilihan",
    "name": "name label page ad campaign banner design machine headline creative"
    " nama halaman iklan kampanye desain mesin judul",
    "trials": "trial n count total size sample impression visitor visit view pageview user session pull"
    " sent shown exposure observation attempt recipient percobaan tayangan impresi pengunjung kunjungan"
    " pengguna sesi tarikan sampel jumlah pengamatan terkirim",
    "successes": "success successes conversion converted click clicked win purchase signup order open opened"
    " sukses berhasil keberhasilan konversi klik pembelian pembeli beli pesanan menang",
    "failures": "failure fail failed loss losses gagal kegagalan",
    "rate": "rate ctr cvr cr probability prob p proportion percent percentage pct ratio"
    " tingkat rasio peluang probabilitas proporsi persen persentase",
    "mean": "mean average avg mu μ rata rerata rataan",
    "sd": "sd std stdev stddev deviation sigma σ noise simpangan deviasi derau",
    "error": "se sem stderr error variance var galat ragam varians variansi",
    "reward": "reward outcome result payoff imbalan hadiah hasil ganjaran",
    "measure": "revenue value score profit pendapatan nilai skor laba",
    "control": "control baseline original kontrol asli",
    "id": "id userid uid uuid date datetime timestamp unnamed tanggal",
}
_MEANINGS = {word: meaning for meaning, words in _HEADER_WORDS.items() for word in words.split()}
# These number the rows when they stand alone, but not in "spend per day".
_COUNTERS = re.compile(
    r"(?:(?:index|idx|no|number|row|round|step|t|day|week|month"
    r"|nomor|urut|indeks|baris|putaran|langkah|hari|minggu|bulan|ke) ?)+"
)
# In a header of several words the earliest of these decides: "conversion rate" is a rate.
_PRECEDENCE = (
    *("error", "sd", "rate", "mean", "failures", "successes", "reward", "measure"),
    *("control", "arm", "trials", "name", "id"),
)
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f]")
_INCUMBENT = {"current", "old", "existing", "default", "ctrl", "holdout", "placebo", "lama", "saat"}
_IDENTIFYING = {"id", "no", "number", "nomor", "index", "test", "ab", "uji"}


def tidy(text: str) -> str:
    """``text`` with composed accents, single spaces and no control characters."""
    return " ".join(_CONTROLS.sub("", unicodedata.normalize("NFC", text)).split())


def fold(text: str) -> str:
    """The form in which two spellings of a name are equal."""
    return tidy(text).casefold()


def _split(header: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200])))


def _word_meaning(word: str) -> str | None:
    return _MEANINGS.get(word) or (_MEANINGS.get(word.removesuffix("s")) if len(word) > 2 else None)


def meaning(header: str) -> str | None:
    """What a header says its column holds: a key of the vocabulary above."""
    words = _split(header)
    found = {_word_meaning(word) for word in words}
    if _COUNTERS.fullmatch(" ".join(words)) or ("id" in words and not found & {"arm", "name"}):
        return "id"
    return next((name for name in _PRECEDENCE if name in found), "rate" if "%" in header else None)


def names_arms(header: str) -> bool:
    """True for "variant" and "arm id", but not for "Variant A", which is itself an arm."""
    words = [word for word in _split(header) if word not in _IDENTIFYING]
    return bool(words) and all(_word_meaning(word) in ("arm", "name") for word in words)


def names_control(arm: str) -> bool:
    return any(_word_meaning(word) == "control" or word in _INCUMBENT for word in _split(arm))


def identifies_rows(header: str) -> bool:
    """True for "user id", which marks a table as a log."""
    return meaning(header) == "id" and bool({"id", "userid", "uid", "uuid"} & {*_split(header)})


def is_keyword(text: str) -> bool:
    """Whether the text is a header word and nothing else."""
    return _word_meaning(fold(text)) is not None


def says_percent(header: str) -> bool:
    return "%" in header or bool({"percent", "percentage", "pct", "persen", "persentase"} & {*_split(header)})
