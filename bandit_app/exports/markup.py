"""A table of plain texts, headings first, for pasting into a document. Its first columns hold names."""

import re
import unicodedata

from bandit_app.exports.text import TextRows, printable

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",  # after the end of a row, these two would be read as its options
    "*": "{*}",
    "−": "$-$",
    "\u2060": "",
    "ε": r"$\varepsilon$",
    **{
        letter: f"$\\{unicodedata.name(letter).split()[-1].lower().replace('lamda', 'lambda')}$"
        for letter in "αβγδηθλμστ"
    },
    **{chr(ord("₀") + digit): f"$_{digit}$" for digit in range(10)},
}


def markdown_table(rows: TextRows, text_columns: int) -> str:
    escaped = [[re.sub(r"([\\`*_\[\]<>|$&~])", r"\\\1", printable(text)) for text in row] for row in rows]
    rule = [":--" if column < text_columns else "--:" for column in range(len(rows[0]))]
    return "".join(f"| {' | '.join(row)} |\n" for row in (escaped[0], rule, *escaped[1:]))


def latex_table(rows: TextRows, text_columns: int) -> str:
    """It needs no package."""
    escapes = str.maketrans(_LATEX)
    head, *body = (" & ".join(printable(text).translate(escapes) for text in row) + r" \\" for row in rows)
    alignment = ("l" * text_columns).ljust(len(rows[0]), "r")
    lines = (
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\hline",
        head,
        r"\hline",
        *body,
        r"\hline",
        r"\end{tabular}",
    )
    return "\n".join(lines) + "\n"
