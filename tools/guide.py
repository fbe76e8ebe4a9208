"""Turns docs/guide.md and its chapters in docs/guide/ into the app's guide, so that the two have one source."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from . import rulebook
from .setup import ROOT

Section = dict[str, str]

_GUIDE = "guide.md"
_HEADING = re.compile(r"^(#{1,3}) (.+)\n", re.MULTILINE)
# A row of the guide's table of chapters, which gives their order.
_CHAPTER = re.compile(r"^\| \[[^\]]+\]\((guide/[\w-]+\.md)\)", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]+)\]\(([^)#]*)#?([^)]*)\)")
# Pictures are dropped, because the reader has the app itself in front of them.
_PICTURE = re.compile(r"!\[[^\]]*\]\([^)]*\)|<img [^>]*>")


def _anchor(title: str) -> str:
    """Return a heading's anchor as GitHub makes it, so that a link works both there and in the app."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def _key(page: str, anchor: str) -> str:
    is_own = page == _GUIDE or page.startswith("guide/")
    return anchor if is_own else f"{page.removesuffix('.md')}-{anchor}"


def _target(section: Section, page: str) -> str:
    """Return the page, from docs/, to which a link in this section leads."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(section["page"]), page)) if page else section["page"]


def _read(docs: Path, page: str) -> Iterator[Section]:
    """Yield a page's sections. A page of docs/guide/ is one chapter. On any other, each second-level heading is."""
    parts, chapter = _HEADING.split((docs / page).read_text(encoding="utf-8"))[1:], ""
    top = "#" if page.startswith("guide/") else "##"
    for level, title, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        key = _key(page, _anchor(title))
        chapter = key if level == top else chapter
        if not chapter:
            continue
        yield {"id": key, "page": page, "chapter": chapter, "title": title, "source": _PICTURE.sub("", text).strip()}


def _plain(source: str) -> str:
    """Convert Markdown to plain text. A table loses its header, and each row reads as a sentence."""
    text = re.sub(r"^\|.*\n\|[-|]+\n|[*`]|^- ", "", _LINK.sub(r"\1", source), flags=re.MULTILINE)
    rows = re.sub(r"^\| (.*?) \| (.*?)[ |]*$", r"\1: \2.", text, flags=re.MULTILINE)
    return " ".join(rows.replace(" |", ";").split())


def _first_rule(docs: Path, page: str, anchor: str) -> str:
    for rule in rulebook.rules(docs / "rules"):
        if rule["id"] and rule["book"] == Path(page).stem and anchor in ("", _anchor(rule["section"])):
            return str(rule["id"])
    raise ValueError(f"The guide links to {page}#{anchor}, which has no rule.")


def sections(docs: Path = ROOT / "docs") -> list[Section]:
    """Return the guide's sections, and then each chapter of another page that it links to.

    A link to the rules opens the rulebook. One to anything else that the app lacks is left as its words.
    """
    own = (_GUIDE, *_CHAPTER.findall((docs / _GUIDE).read_text(encoding="utf-8")))
    found = [section for page in own for section in _read(docs, page)]
    links = [(_target(each, page), anchor) for each in found for _, page, anchor in _LINK.findall(each["source"])]
    for page, anchor in links:
        if anchor and re.fullmatch(r"[\w-]+\.md", page):
            others = list(_read(docs, page))
            wanted = [other["chapter"] for other in others if other["id"] == _key(page, anchor)]
            found += [other for other in others if other["chapter"] in wanted and other not in found]
    keys = {section["id"] for section in found}
    first_of = {section["page"]: section["id"] for section in reversed(found)}

    def linked(section: Section, link: re.Match[str]) -> str:
        words, page, anchor = link.groups()
        page = _target(section, page)
        if page.startswith("rules/"):
            rule = _first_rule(docs, page, anchor)
            return f'<a href="#/{rule}" data-rule="{rule}">{words}</a>'
        key = _key(page, anchor) if anchor else first_of.get(page)
        return f'<a href="#/{key}" data-guide="{key}">{words}</a>' if key in keys else words

    return [
        {
            "id": section["id"],
            "chapter": section["chapter"],
            "title": section["title"],
            "text": _plain(section["source"]),
            "markdown": _LINK.sub(partial(linked, section), section["source"]),
        }
        for section in found
    ]


def as_json(to_html: Callable[[list[str]], list[str]] = rulebook.to_html) -> str:
    found = sections()
    pages = to_html([section.pop("markdown") for section in found])
    return json.dumps([section | {"html": html} for section, html in zip(found, pages, strict=True)])
