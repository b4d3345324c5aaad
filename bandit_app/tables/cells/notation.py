"""How people write numbers. The patterns suit both Python's and Arrow's regular expressions."""

import re

from ..options import DecimalMark
from .words import CURRENCY_SIGNS, MISSING, NO, YES

SPACES = " \u00a0\u202f\u2009"
MINUS = "-−–"
GROUPING = SPACES + "'’"
CURRENCY = rf"(?:rp\.?|idr|usd|eur|gbp|chf|cad|aud|jpy|inr|brl|zł|(?:us|r|a|c)\$|[{CURRENCY_SIGNS}])"
ABBREVIATED = rf"{CURRENCY}? ?[0-9][0-9.,]* ?(?:k|m|b|bn|rb|ribu|jt|juta|mil|mio|tsd|тыс|млн|万)\.?"
_GAP = f"[{SPACES}]?"


def _pattern(decimal: str, group: str) -> str:
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}{GROUPING}][0-9]{{3}})+)"
    fraction = f"[{decimal}][0-9]+"
    # Digits before an exponent are never grouped, so 4.100E+03 can only be 4100.
    scientific = f"(?:[0-9]+(?:{fraction})?|{fraction})e[-+]?[0-9]{{1,3}}"
    digits = f"(?:{scientific}|{whole}(?:{fraction})?|{fraction})"
    sign = f"[{MINUS}+]"
    amount = f"(?:{CURRENCY}{_GAP})?{digits}(?:{_GAP}(?:%|{CURRENCY}))?"
    return (
        rf"{sign}?{amount}|\({amount}\)|{CURRENCY}{_GAP}(?:{sign}{digits}|\({digits}\))"
        f"|{CURRENCY}{_GAP}{whole}[{decimal}]-"
    )


NUMBER: dict[DecimalMark, str] = {".": _pattern(".", ","), ",": _pattern(",", ".")}
ANY_NUMBER = "|".join(NUMBER.values())
ANY_VALUE = f"{ANY_NUMBER}|{YES}|{NO}|{MISSING}"
_NUMBER = re.compile(ANY_NUMBER, re.IGNORECASE)
_VALUE = re.compile(ANY_VALUE, re.IGNORECASE)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_value(text: str) -> bool:
    """Whether a cell holds a number, a yes or no, or a mark for a missing value."""
    return bool(text) and _VALUE.fullmatch(text) is not None


def rough_size(text: str, whole: bool) -> float:
    """Without waiting for the decimal mark: it is the last mark, unless the number is ``whole``."""
    if re.fullmatch(r"[0-9][.,]?[0-9]{0,20}[eE][-+]?[0-9]{1,2}", text):
        return float(text.replace(",", "."))
    needless = r"[.,]0{1,2}$|[^0-9]" if whole else r"[.,](?=.*[.,])|[^0-9.,]"
    return float("0" + re.sub(needless, "", text[:30]).replace(",", "."))
