"""Strips Markdown, the Homebrewery's syntaxes and a PDF's odd characters, and leaves plain lines."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

_INVISIBLE = re.compile("\x1b\\[[\\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
# Ligatures, fractions, and the full-width forms that an East Asian keyboard types.
_COMPOSED = re.compile("[\ufb00-\ufb06½¼⅛\uff01-\uff5e]")
_BREAK = re.compile(r"<br ?/?>|</(?:p|li|tr|h\d)>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>\n]{0,200}>|<!--|-->|\\(?:column|page)\w*|\{\{[^\s{}]{0,200}")
_LINK = re.compile(r"!?\[([^\[\]\n]{0,100})\]\([^()\n]{0,500}\)")
# What some converters leave of a link to a rule, as in "Sphere [Area of Effect]|XPHB|Sphere".
_RULE_LINK = re.compile(r"\b\w{1,20}(?: Rest| \[[\w ]{1,30}\])?\|[A-Z]{3,5}\|")
_BULLET = re.compile(r"[-*+•] +")
_BOLD_LEAD = re.compile(r"[*_]{2,3}([^*_]{1,200})[*_]{2,3}([.:]?)")


class Line(NamedTuple):
    """A line's words, and what its markup said. `lead` is the part in bold that it begins with, if any.

    An "end" closes a frame round a block. A line `follows_gap` if a blank line or a rule comes before it.
    """

    text: str
    kind: Literal["text", "heading", "bullet", "end"] = "text"
    lead: str = ""
    follows_gap: bool = False


def tidied(text: str) -> str:
    """Return text in plain letters and digits, and without the characters that do not show."""
    text = _INVISIBLE.sub("", text.replace("\xad\n", ""))
    return _COMPOSED.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text).replace("⁄", "/")


def unmarked(text: str) -> str:
    """Return one line without emphasis or the bars of a table, and with single spaces."""
    return " ".join(text.replace("*", "").replace("_", "").replace("|", " ").replace("::", " ").split()).rstrip("\\ ")


def lines_of(text: str) -> Iterator[Line]:
    text = _TAG.sub("", _BREAK.sub("\n", text))
    text = _LINK.sub(r"\1", tidied(html.unescape(text)))
    gap = was_quoted = False
    for written in text.splitlines():
        is_quoted, line = written.lstrip().startswith(">"), " ".join(written.split()).lstrip("> ")
        if line == "}}" or (was_quoted and gap and line and not is_quoted):
            yield Line("", "end")
        was_quoted = is_quoted if line else was_quoted
        if not line.strip("-_*=:|{} ") or line.startswith("```"):
            gap = True
            continue
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        line = _RULE_LINK.sub("", line) if "|" in line and not line.startswith("|") else line
        lead = _BOLD_LEAD.match(line)
        if words := unmarked(line.strip("#").replace("}}", "")):
            kind: Literal["text", "heading", "bullet"] = "heading" if line[0] == "#" else "bullet" if bullet else "text"
            yield Line(words, kind, unmarked(lead[1] + lead[2]) if lead else "", gap)
        gap = False
