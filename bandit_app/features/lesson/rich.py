"""Text with emphasis and mathematics. Everything else in it stays text, whoever wrote it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Self

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bandit_app.text.i18n import escape_markdown

# "$5 or $10" is no mathematics, since a space precedes its second sign.
_PARSER = (
    MarkdownIt("zero")
    .enable(["emphasis", "escape", "newline"])
    .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    .disable("math_block")
)
_MATHML = nh3.Cleaner(
    tags={
        *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
        *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
    },
    attributes={"*": {"mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "displaystyle"}},
)
# Commands that define others, which can grow without bound, or that link, embed or paint over the page.
_NOT_MATHEMATICS = re.compile(
    r"\\((re)?new|provide|[gex]?def|let|futurelet|Declare|href|url|include|html|style|class|rule|raise)"
)


@dataclass(frozen=True)
class Rich:
    """One text in the three forms that it is shown in."""

    plain: str = ""
    html: str = ""
    markdown: str = ""  # Streamlit's

    def __add__(self, other: "Rich") -> "Rich":
        return Rich(self.plain + other.plain, self.html + other.html, self.markdown + other.markdown)

    def __bool__(self) -> bool:
        return bool(self.plain.strip())

    @property
    def in_a_line(self) -> str:
        """Markdown for a label."""
        return " ".join(self.markdown.split())

    @classmethod
    def literal(cls, text: str) -> Self:
        before, after = " " * text[:1].isspace(), " " * (text[-1:].isspace() and not text.isspace())
        return cls(text, escape(text), before + escape_markdown(text) + after)

    @classmethod
    def mathematics(cls, latex: str, plain: str) -> Self:
        """What cannot be typeset is shown as ``plain``."""
        latex = " ".join(latex.split())
        if "$" in latex or latex.endswith("\\") or _NOT_MATHEMATICS.search(latex):
            return cls.literal(plain)
        try:
            return cls(plain, _MATHML.clean(convert(latex)), f"${latex}$")
        except Exception:  # the converter's errors have no common class
            return cls.literal(plain)


@lru_cache(1024)
def written(text: str) -> Rich:
    """An author's text: ``*emphasis*``, ``**bold**``, ``$mathematics$`` and paragraphs."""
    paragraphs = [_inline(token.children or ()) for token in _PARSER.parse(text) if token.type == "inline"]
    return Rich(
        "\n\n".join(each.plain for each in paragraphs),
        "<br><br>".join(each.html for each in paragraphs),
        "\n\n".join(each.markdown for each in paragraphs),
    )


def _inline(tokens: Sequence[Token]) -> Rich:
    return sum(map(_piece, tokens), Rich())


def _piece(token: Token) -> Rich:
    if token.tag in ("em", "strong"):
        tag = token.tag if token.nesting > 0 else f"/{token.tag}"
        return Rich("", f"<{tag}>", "*" if token.tag == "em" else "**")
    if token.type.startswith("math_inline"):
        return Rich.mathematics(token.content, token.content)
    if token.type.endswith("break"):
        return Rich("\n", "<br>", "  \n")
    return Rich.literal(token.content)
