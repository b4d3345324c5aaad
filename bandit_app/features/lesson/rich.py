"""Text with emphasis and mathematics. Everything else in it stays text, whoever wrote it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from typing import Self
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bandit_app.text.i18n import escape_markdown

_OPERATOR = re.compile(r"(?<=[\w)])(\*(?=[\w(])|\*\*(?=\d))")


def _operator(state: StateInline, silent: bool) -> bool:
    """The stars of a typed formula, such as ``2*c*N`` or ``Q**2``, are no emphasis."""
    if found := _OPERATOR.match(state.src, state.pos):
        state.pos = found.end()
        state.pending += "" if silent else found[0]
    return bool(found)


# "$5 or $10" is no mathematics, since a space precedes its second sign.
_PARSER = (
    MarkdownIt("zero")
    .enable(["emphasis", "escape", "newline"])
    .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    .disable("math_block")
)
_PARSER.inline.ruler.before("emphasis", "operator", _operator)
_NARROW = re.compile(r"[0-2](\.\d+)?em")  # a wider space could push the page aside
_MATHML = nh3.Cleaner(
    tags={
        *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
        *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
    },
    attributes={
        "*": {"mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "displaystyle"},
        "mspace": {"width"},
    },
    attribute_filter=lambda _tag, name, value: value if name != "width" or _NARROW.fullmatch(value) else None,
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
            return cls(plain, _mathml(latex), f"${latex}$")
        except Exception:  # the converter's errors have no common class
            return cls.literal(plain)


def _mathml(latex: str) -> str:
    """From the converter's tree, because its string leaves a ``<`` in a text unescaped."""
    root = convert_to_element(latex)
    for element in list(root.iter()):
        element.text = unescape(element.text or "")
        # An HTML parser reads what stands inside one of these as HTML, and can lose the rest of the formula.
        if element.tag in ("mi", "mn", "mo", "mtext") and len(element):
            element.tag = "mrow"
    for row in list(root.iter("mrow")):
        for place in range(len(row) - 1, 0, -1):
            name, operand = row[place - 1], row[place]
            is_function = name.tag == "mi" and len(name.text or "") > 1
            if is_function and operand.tag != "mo" and "".join(operand.itertext())[:1].isalnum():
                row.insert(place, Element("mspace", width="0.167em"))  # or "ln t" would read "lnt"
    return _MATHML.clean(tostring(root, encoding="unicode"))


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
