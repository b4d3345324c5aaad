"""Rows that the user names, as in "4, 7-9"."""

import re
from dataclasses import dataclass

import numpy as np

from bandit_app.text.i18n import UserError

from .arrow import Codes, Mask

MAX_LENGTH = 2_000


@dataclass(frozen=True)
class RowNumbers:
    spans: tuple[tuple[int, int], ...] = ()

    @classmethod
    def read(cls, text: str) -> "RowNumbers":
        spans = []
        for part in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", text[:MAX_LENGTH])):
            found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
            if not found or int(found[1]) > int(found[2] or found[1]) or len(text) > MAX_LENGTH:
                raise UserError("tables.not_row_numbers", value=part[:40], limit=MAX_LENGTH)
            spans.append((int(found[1]), int(found[2] or found[1])))
        return cls(tuple(spans))

    def among(self, rows: Codes) -> Mask:
        found = np.zeros(len(rows), dtype=bool)
        for first, last in self.spans:
            found |= (first <= rows) & (rows <= last)
        return found

    def require(self, rows: Codes, key: str) -> None:
        """Refuse a number or a range that has none of ``rows``."""
        for first, last in self.spans:
            if not RowNumbers(((first, last),)).among(rows).any():
                raise UserError(key, row=str(first))
