"""Turns docs/rules/ into the app's rulebook, so that the two have one source."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .setup import ROOT

# The pages that hold in every game, in the order that they are read.
_SHARED = ("table", "powers", "triggers", "height", "exploring")
_RULE = re.compile(r"^- \*\*([A-Z]+\d+)\*\* ", re.MULTILINE)


def rules(folder: Path = ROOT / "docs" / "rules") -> Iterator[dict[str, Any]]:
    """Yield each rule and, with an empty `id`, each passage that comes before a section's rules.

    A game's page is named by its key. A rule's number is any capitals and then digits.
    """
    for page in sorted(folder.glob("*.md"), key=lambda page: ((*_SHARED, page.stem).index(page.stem), page.stem)):
        book, text = page.stem, page.read_text(encoding="utf-8")
        for part in re.split(r"^#+ ", text, flags=re.MULTILINE)[1:]:
            section, _, body = part.partition("\n")
            lead, *rest = _RULE.split(body)
            for number, words in [("", lead), *zip(rest[::2], rest[1::2], strict=True)]:
                if words.strip():
                    # A rule's main mark opens it. The shared rules are House unless they say otherwise.
                    usual = ["House"] if book in _SHARED and not words.startswith("(") else []
                    found = re.findall(r"\((Book|Reading|House|Wiki)\b|\b(Reading|House)[:,]", words)
                    marks = usual + [first or second for first, second in found]
                    source = re.sub(r"^  ", "", words, flags=re.MULTILINE).strip()
                    # The app shows the mark as a badge.
                    source = re.sub(r"^\((?:Book|Reading|House|Wiki)\)\s+", "", source)
                    yield {
                        "id": number,
                        "book": book,
                        "section": section,
                        "marks": [*dict.fromkeys(marks)],
                        "text": source,
                    }


def to_html(texts: list[str]) -> list[str]:
    done = subprocess.run(
        ["node", "tools/markdown.mjs"], input=json.dumps(texts).encode(), capture_output=True, check=True, cwd=ROOT
    )
    return list(json.loads(done.stdout))


def as_json() -> str:
    entries = list(rules())
    pages = to_html([entry["text"] for entry in entries])
    return json.dumps([entry | {"html": html} for entry, html in zip(entries, pages, strict=True)])
