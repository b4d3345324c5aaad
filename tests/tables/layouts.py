"""Made-up tests with known counts, and the many ways in which people write one down."""

import csv
import io
import random
from dataclasses import dataclass

NAMES = [
    ["A", "B", "C", "D"],
    ["Control", "Green button", "Café", "Short form"],
    ["Kontrol", "Merah", "Biru", "Hijau"],
    ["Variant 1", "Variant 2", "Variant 3", "Variant 4"],
]
# The date, the arm, its trials, successes and failures, their rate, and one visitor's outcome.
HEADERS = [
    ["date", "variant", "visitors", "conversions", "not converted", "conversion rate", "converted"],
    ["Day", "Group", "Impressions", "Clicks", "No click", "CTR", "Clicked"],
    ["Tanggal", "Varian", "Pengunjung", "Konversi", "Gagal", "Tingkat konversi", "Hasil"],
    ["Datum", "Variante", "Besucher", "Käufe", "Keine Käufe", "Konversionsrate", "Ergebnis"],
]
_WORDS = {word for words in HEADERS for word in words}
OUTCOMES = [("0", "1"), ("FALSE", "TRUE"), ("no", "yes"), ("tidak", "ya")]
DATES = ["2025-03-{:02}", "{:02}/03/2025", "{} Mar 2025"]


@dataclass(frozen=True)
class Truth:
    """``days`` holds each date's trials and successes by arm. The split never changes."""

    days: dict[str, dict[str, tuple[int, int]]]

    @classmethod
    def drawn(cls, chance, scale):
        names, form = chance.choice(NAMES)[: chance.randint(2, 4)], chance.choice(DATES)
        sizes = dict(zip(names, chance.sample(range(10 * scale, 13 * scale), len(names)), strict=True))
        return cls(
            {
                form.format(day): {
                    name: (n, chance.randint(n // 10, n // 7 + 1)) for name, n in sizes.items()
                }
                for day in range(13, 13 + chance.randint(2, 5))
            }
        )

    @property
    def arms(self):
        names = next(iter(self.days.values()))
        return {
            name: tuple(map(sum, zip(*(day[name] for day in self.days.values()), strict=True)))
            for name in names
        }

    def outcomes(self, chance):
        rows = [
            (date, name, int(index < won))
            for date, day in self.days.items()
            for name, (n, won) in day.items()
            for index in range(n)
        ]
        return chance.sample(rows, len(rows))


def row_per_arm(truth, words, chance):
    return [words[1:4], *([name, n, won] for name, (n, won) in truth.arms.items())]


def with_a_total(truth, words, chance):
    total = [
        chance.choice(["Total", "Grand Total", "Gesamt"]),
        *map(sum, zip(*truth.arms.values(), strict=True)),
    ]
    return [*row_per_arm(truth, words, chance), total]


def with_failures(truth, words, chance):
    return [[words[1], *words[3:5]], *([name, won, n - won] for name, (n, won) in truth.arms.items())]


def with_a_rounded_rate(truth, words, chance):
    rows = ([name, n, won, round(won / n, 4)] for name, (n, won) in truth.arms.items())
    return [[*words[1:4], words[5]], *rows]


def rates(truth, words, chance):
    return [[*words[1:3], words[5]], *([name, n, won / n] for name, (n, won) in truth.arms.items())]


def sideways(truth, words, chance):
    return [["", *truth.arms], *zip(*(row[1:] for row in row_per_arm(truth, words, chance)), strict=True)]


def row_per_date(truth, words, chance):
    return [words[:4], *([date, name, *day[name]] for date, day in truth.days.items() for name in day)]


def pivot_with_subtotals(truth, words, chance):
    rows = [[words[1], words[0], *words[2:4]]]
    for name, total in truth.arms.items():
        rows += [["" if at else name, date, *day[name]] for at, (date, day) in enumerate(truth.days.items())]
        rows.append([f"{name} Total", "", *total])
    return rows


def columns_for_each_arm(truth, words, chance):
    header = [words[0], *(f"{name} {word}" for name in truth.arms for word in words[2:4])]
    return [
        header,
        *([date, *(n for pair in day.values() for n in pair)] for date, day in truth.days.items()),
    ]


def frequencies(truth, words, chance):
    said = chance.choice(OUTCOMES)
    rows = ([name, said[won], (n - s, s)[won]] for name, (n, s) in truth.arms.items() for won in (0, 1))
    return [[words[1], words[6], "count"], *rows]


def log(truth, words, chance):
    said, rows = chance.choice(OUTCOMES), enumerate(truth.outcomes(chance), 7000)
    header = ["user_id", *words[:2], words[6]]
    return [header, *([f"u{user}", date, name, said[won]] for user, (date, name, won) in rows)]


def column_per_arm(truth, words, chance):
    outcomes = truth.outcomes(chance)
    columns = [[won for _, arm, won in outcomes if arm == name] for name in truth.arms]
    height = max(map(len, columns))
    return [list(truth.arms), *zip(*(each + [""] * (height - len(each)) for each in columns), strict=True)]


SUMMED = [
    *(row_per_arm, with_a_total, with_failures, with_a_rounded_rate, rates, sideways, row_per_date),
    *(pivot_with_subtotals, columns_for_each_arm, frequencies),
]
ONE_BY_ONE = [log, column_per_arm]


def saved(rows, chance: random.Random):
    """The rows as a file, with one program's separator, numbers and encoding, and one person's extras."""
    separator = chance.choice(",;\t")
    marks = str.maketrans(",.", ".,") if separator == ";" else {}
    grouping = chance.choice(["", ","])
    case = chance.choice([str, str, str.upper])

    def written(cell):
        return cell if isinstance(cell, str) else format(cell, grouping).translate(marks)

    header, *body = [list(map(written, row)) for row in rows]
    above = chance.choice([[], [], [["Spring test"], []], [["# Exported by a made-up tool"]]])
    below = chance.choice([[], [], [[], ["Source: made up"]], [[""] * len(header)]])
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(
        text, delimiter=separator, quoting=quoting, lineterminator=chance.choice(["\n", "\r\n"])
    )
    writer.writerows([*above, [case(cell) if cell in _WORDS else cell for cell in header], *body, *below])
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
