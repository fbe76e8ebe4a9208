"""Finds the blocks in plain text or Markdown, and cuts each into its header's lines and its entries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .header import SCORES_LABEL, SIZES, label_of
from .markup import Line, lines_of
from .model import RawBlock, RawEntry, Section

_SECTIONS: dict[str, Section] = {
    **dict.fromkeys(("trait", "special trait", "feature", "special abilitie"), "trait"),
    "action": "action",
    "bonus action": "bonus action",
    "reaction": "reaction",
    "legendary action": "legendary action",
    **dict.fromkeys(("lair action", "mythic action", "villain action", "regional effect", "description"), "other"),
}
_DESCRIPTOR = re.compile(rf"(?:{'|'.join(SIZES)})\b", re.IGNORECASE)
_SCORE_WORDS = "str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma"
_SCORE_LINE = re.compile(rf"(?:(?:{_SCORE_WORDS}|stat|ability|score|mod|save)\b|[\d\s()+\-−–—:,])+", re.IGNORECASE)
# Some books put the challenge beside the name or under it.
_CHALLENGE_ABOVE = re.compile(r"\b(?:Challenge|CHALLENGE|CR) (1/[248]|\d{1,2})\b.*")
_INITIATIVE = re.compile(r" (?=Initiative\b)")
_TITLE = re.compile(r"([^\W\d_][^.:()!?]{0,60}?(?: ?\([^()]{1,100}\))?) ?[.:!](?: |$)")
# What begins a line as a title would, but belongs to the entry above it.
_LABEL_IN_ENTRY = re.compile(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failures?|failure (?:or success|by .*)|success|trigger|response|at will"
    r"|cantrips?(?: \(.*)?|level \d.*|\d.*|(?:melee|ranged) .*attack(?: roll)?|(?:\w+ )?saving throw|attack roll"
    r"|legendary action uses)[.:]?",
    re.IGNORECASE,
)
_MINOR_WORDS = frozenset(("of", "the", "and", "or", "a", "an", "in", "on", "to", "with", "from", "by", "for", "at"))
_SENTENCE_STARTS = frozenset(("The", "It", "Its", "If", "A", "An", "On", "In", "This", "Each", "She", "He", "They"))
_SPELL_LIST = re.compile(r"at will|/day|slots?\)", re.IGNORECASE)
# How many lines may come between a block's armour class and its hit points.
_NEAR = 4


def blocks_in_text(text: str) -> Iterator[RawBlock]:
    lines = list(lines_of(text))
    labels = [label_of(line.text)[0] for line in lines]
    starts: list[tuple[int, int]] = []
    for index, label in enumerate(labels):
        if label == "Armor Class" and "Hit Points" in labels[max(0, index - 1) : index + _NEAR + 1]:
            floor = starts[-1][1] + 1 if starts else 0
            first = index - (index > floor and labels[index - 1] in ("Hit Points", "Initiative"))
            starts.append((_name_line(lines, floor, first), first))
    for (start, first), (end, _) in zip(starts, [*starts[1:], (len(lines), 0)], strict=False):
        name, *between = [line.text for line in lines[start:first]] or [""]
        if len(between) == 0 and _DESCRIPTOR.match(name) and "," in name:
            name, between = "", [name]
        bare = _CHALLENGE_ABOVE.sub("", name).strip() or name
        bare = " ".join(map(str.capitalize, bare.split())) if bare.isupper() else bare
        block = _block(bare, " ".join(between), lines[first:end])
        if above := next(filter(None, map(_CHALLENGE_ABOVE.search, (name, *between))), None):
            block.lines.setdefault("Challenge", above[1])
        yield block


def _name_line(lines: Sequence[Line], floor: int, first: int) -> int:
    """Return where a block begins: on the line above its size and type, which may be broken over two."""
    for index in range(first - 1, max(floor, first - _NEAR), -1):
        if _DESCRIPTOR.match(lines[index].text) and lines[index - 1].text[-1:] not in ("", "."):
            return index - 1
    return max(floor, first - 1)


def _section_of(line: Line) -> Section | None:
    return _SECTIONS.get(line.text.lower().rstrip(":. ").removesuffix("s")) if line.text[:1].isupper() else None


def _block(name: str, descriptor: str, lines: Sequence[Line]) -> RawBlock:
    header: dict[str, list[str]] = {}
    label, taken = "", 0
    for line in lines:
        found, rest = label_of(line.text)
        if found and found not in header:
            label = found
            rest, *initiative = _INITIATIVE.split(rest, maxsplit=1)
            header[label] = [rest]
            if initiative:
                header["Initiative"] = [label_of(initiative[0])[1]]
        elif _SCORE_LINE.fullmatch(line.text) and (label == SCORES_LABEL or line.text[0].isalpha()):
            label = SCORES_LABEL
            header.setdefault(label, []).append(line.text)
        elif line.kind == "heading" or _section_of(line) or _ends_header(line, label, header[label][-1]):
            break
        elif line.text:
            header[label].append(line.text)
        taken += 1
    entries, legendary = _entries(lines[taken:])
    return RawBlock(name, descriptor, {key: " ".join(parts) for key, parts in header.items()}, entries, legendary)


def _ends_header(line: Line, label: str, above: str) -> bool:
    if line.kind == "end":
        # The tables of scores may have frames of their own.
        return label == "Challenge"
    if label in ("Challenge", "Proficiency Bonus") and above and above.count("(") <= above.count(")"):
        return not line.text.startswith("(")
    return bool(_title_of(line, False)) and not above.endswith((",", ";"))


def _title_of(line: Line, by_markup: bool) -> str:
    """Return the title that a line begins with, up to its full stop, or "" if it begins with none."""
    if line.lead and line.text.startswith(line.lead):
        return "" if _LABEL_IN_ENTRY.fullmatch(line.lead) else line.lead
    match = None if by_markup else _TITLE.match(line.text)
    if not match or not match[1][0].isupper() or _LABEL_IN_ENTRY.fullmatch(match[1]):
        return ""
    words = match[1].partition("(")[0].split()
    if all(word in _MINOR_WORDS or not word[0].islower() for word in words):
        return match[0] if len(words) <= 7 and words[-1] not in _MINOR_WORDS else ""
    is_short = len(words) <= 3 and words[0] not in _SENTENCE_STARTS and match.end() < len(line.text)
    return match[0] if is_short else ""


def _entries(lines: Sequence[Line]) -> tuple[list[RawEntry], str]:
    """Return the entries, and the paragraph that introduces the legendary actions."""
    by_markup = any(line.lead and not _section_of(line) and _title_of(line, True) for line in lines)
    found: list[tuple[Section, str, list[str]]] = []
    section: Section = "trait"
    heading, parts, legendary = "Notes", list[str](), list[str]()
    is_open = in_list = in_bullets = False
    for line in _with_whole_titles(lines):
        if new_section := _section_of(line):
            section, heading, is_open = new_section, line.text.rstrip(":. ").title(), False
            continue
        if line.kind in ("heading", "end"):
            break
        has_ended = not is_open or in_list or line.lead or line.follows_gap or parts[-1].endswith((*'.!?)”"',))
        is_nested = is_open and line.kind == "bullet" and not in_bullets
        title = _title_of(line, by_markup) if has_ended and not is_nested else ""
        if title and not (is_open and found and _is_option(title, found[-1][1], found[-1][2])):
            parts, in_list, in_bullets = [line.text[len(title) :].strip()], False, line.kind == "bullet"
            found.append((section, title.rstrip(".:! "), parts))
        elif is_open:
            _append(parts, line, bool(title))
        elif section == "legendary action":
            parts = legendary
            parts.append(line.text)
        else:
            parts = [line.text]
            found.append((section, heading, parts))
        is_open, in_list = True, in_list or bool(_SPELL_LIST.search(line.text))
    return [RawEntry(section, title, "".join(parts).strip()) for section, title, parts in found], "".join(legendary)


def _with_whole_titles(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the lines, with two made one where a title is broken inside its brackets."""
    rest = iter(lines)
    for line in rest:
        before, bracket, after = line.text.partition("(")
        if bracket and ")" not in after and before.istitle() and "." not in before:
            following = next(rest, Line("", "end"))
            if following.kind == "text":
                yield line._replace(text=f"{line.text} {following.text}")
                continue
            yield line
            line = following
        yield line


def _is_option(title: str, above: str, parts: Sequence[str]) -> bool:
    """Return whether a title is one of the choices of the entry above, as "Fire Breath" is of "Breath Weapons"."""
    noun = title.rstrip(".:! ").rpartition(" ")[2].lower()
    return "(" not in title and noun in above.lower() and "of the following" in "".join(parts[:4])


def _append(parts: list[str], line: Line, is_paragraph: bool) -> None:
    above = parts[-1]
    if is_paragraph or line.kind == "bullet" or (line.follows_gap and above.endswith((".", ":"))):
        parts.append(f"\n{line.text}")
    elif above.endswith("-") and above[-2:-1].isalnum():
        # A word that a page broke loses its hyphen. One such as "30-foot" keeps it.
        is_broken = above[-2].isalpha() and line.text[0].islower() and not above.endswith("foot-")
        parts[-1:] = [above[:-1] if is_broken else above, line.text]
    else:
        parts.append(f" {line.text}")
