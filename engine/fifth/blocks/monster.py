"""Reads all the entries of one block, in an order in which each can refer to those before, and makes the sheet."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...limits import BadInput
from ...model.powers import MOST_POWERS, MOST_TEXT, MOST_TRIGGERS, Cost, Counter, Power
from ...model.triggers import Trigger
from ...records.codec import BadValue, checked
from ...systems.any_game.fifth_edition import ACTION, BONUS_ACTION, REACTION
from ...systems.any_game.sheet import Sheet
from ..spells import Spellbook
from . import header
from .defences import PERCENTS, read_defences
from .entries import EntryReader, Reading, all_left
from .model import MOST_ENTRIES, Entry, RawBlock, RawEntry, Span, StatBlock
from .prose import plain_words
from .scanning import understood
from .spell_lists import list_start
from .titles import Title, read_title

LEGENDARY_ACTIONS = "legendary actions"
_USUAL_LEGENDARY_ACTIONS = 3
_LEGENDARY_COUNT = re.compile(r"(?:can take|uses ?:) (?:up to )?([1-9]|one|two|three|four|five)\b", re.IGNORECASE)
_PRICES = {"action": ACTION, "bonus action": BONUS_ACTION, "reaction": REACTION}
_CHOICE = re.compile(r"[^.:\n]{0,80}\b(?:uses|makes|chooses) one of the following[^.:\n]{0,40}[.:]")
_OPTION = re.compile(r"\s((?:[A-Z][\w'’-]{0,20} ){0,3}[A-Z][\w'’-]{0,20})[.:] (?=[A-Z])")
_MOST_NOTES = 5_000


def read_block(raw: RawBlock, spells: Spellbook | None) -> StatBlock:
    if len(raw.entries) > MOST_ENTRIES:
        raise BadInput(f"{raw.name[:80]} is past the limit of {MOST_ENTRIES} traits and actions in one block.")
    sheet, challenge, kind = header.bare_sheet(raw), header.challenge_of(raw), header.kind_of(raw)
    sheet, entries = _with_defences(sheet, raw)
    monster = _Monster(raw, EntryReader(sheet, challenge, [each.text for each in raw.entries], spells))
    sheet = monster.on_sheet(sheet, entries)
    entries += monster.entries()
    lines = tuple([(label, text) for label, text in {"Type": raw.descriptor, **raw.lines}.items() if text])
    sheet = sheet.but(notes=_notes(lines, entries))
    _check_limits(sheet)
    return StatBlock(sheet, kind, challenge, tuple(entries), lines)


def _check_limits(sheet: Sheet) -> None:
    """Refuse a sheet that holds too much. Each power has been checked as it was made."""
    triggers = sum(bool(each.trigger) for each in sheet.repertoire)
    for count, most, what in ((len(sheet.repertoire), MOST_POWERS, "powers"), (triggers, MOST_TRIGGERS, "triggers")):
        if count > most:
            raise BadInput(f"{sheet.name} is past the limit of {most} {what} on one sheet.")
    try:
        checked(sheet.but(repertoire=()))
    except BadValue as error:
        raise BadInput(f"{sheet.name} does not fit on a sheet. {error}") from None


def _with_defences(sheet: Sheet, raw: RawBlock) -> tuple[Sheet, list[Entry]]:
    """Return the sheet with its resistances and immunities, and an entry for each line that was not all understood."""
    entries = []
    for label, percent in PERCENTS.items():
        if text := raw.lines.get(label):
            resists, immune, unread = read_defences(text, percent)
            sheet = sheet.but(
                resists=tuple(dict.fromkeys((*sheet.resists, *resists))),
                immune=tuple(dict.fromkeys((*sheet.immune, *immune))),
            )
            if unread:
                spans = understood(text, tuple(unread))
                entries.append(Entry("header", label, label, text, spans, _quoted(text, unread), (label,)))
    return sheet, entries


def _quoted(text: str, unread: Sequence[Span], note: str = "") -> str:
    """Return the unread slices of a text, after any note from its title."""
    parts = [f"({note})" if note else "", *(text[start:end].strip(" \n,;") for start, end in sorted(unread))]
    said = [part for part in parts if part]
    return " ".join([part if part.endswith((".", ")")) else f"{part} …" for part in said[:-1]] + said[-1:])


def _notes(lines: Sequence[tuple[str, str]], entries: Sequence[Entry]) -> str:
    """Return what no number or button of the sheet shows: the header's words, and the traits that gave no power."""
    said = [f"{label}: {text}" for label, text in lines if label != header.SCORES_LABEL]
    said += [f"{each.title}. {each.text}" for each in entries if not each.powers]
    return "\n".join(said)[:_MOST_NOTES]


def _is_multiattack(entry: RawEntry) -> bool:
    return entry.section == "action" and entry.title.lower().replace("-", "").startswith(
        ("multiattack", "multi attack")
    )


def _rank(entry: RawEntry) -> int:
    """Return when to read an entry: lists of spells, then actions, then whatever may name those."""
    if "spellcasting" in entry.title.lower():
        return 0
    return 4 if _is_multiattack(entry) else {"action": 1, "bonus action": 2, "trait": 3}.get(entry.section, 5)


class _Monster:
    """What the entries of one block have given."""

    def __init__(self, raw: RawBlock, reader: EntryReader) -> None:
        self.raw, self.reader = raw, reader
        self.titles = [read_title(each.title) for each in raw.entries]
        self.readings: dict[int, Reading] = {}
        for index in sorted(range(len(raw.entries)), key=lambda index: _rank(raw.entries[index])):
            entry, title = raw.entries[index], self.titles[index]
            self.readings[index] = reader.admitted(
                self._with_reminder(entry, title, self._read(entry, title)), title.name
            )

    def _blank(self, entry: RawEntry, title: Title) -> Power:
        """Return a power that only pays the entry's cost."""
        price = _PRICES.get(entry.section, "free")
        name = self.reader.free_name(title.name, entry.section == "legendary action")
        power = Power(name, price=price, aim="self", text=entry.text[:MOST_TEXT], **title.limits)
        if entry.section != "legendary action":
            return power
        return power.but(costs=(Cost(LEGENDARY_ACTIONS, title.cost),), trigger=Trigger("after-turn", offered=True))

    def _read(self, entry: RawEntry, title: Title) -> Reading:
        blank, text = self._blank(entry, title), entry.text
        if len(text) > MOST_TEXT or entry.section == "other":
            return all_left(text)
        if _is_multiattack(entry):
            return self.reader.multiattack(blank.name, text)
        if list_start(text) is not None:
            return self.reader.spell_list(blank, text)
        if (choice := _CHOICE.match(text)) and (options := list(_OPTION.finditer(text, choice.end()))):
            return self._choice(blank, text, choice.end(), options)
        return self.reader.prose(blank, text, entry.section)

    def _choice(self, blank: Power, text: str, start: int, options: list[re.Match[str]]) -> Reading:
        """Read an entry that holds several, which share its limits."""
        options = [each for each in options if text[: each.start()].rstrip().endswith((".", ":"))]
        if not options or text[start : options[0].start()].strip():
            return all_left(text)
        powers, unread = list[Power](), list[Span]()
        for option, end in zip(options, [*(each.start() for each in options[1:]), len(text)], strict=True):
            own = text[option.end() : end].rstrip()
            one = blank.but(name=option[1][:60], text=own, shares=blank.name if blank.is_limited else "")
            reading = self.reader.prose(one, own, "action")
            powers += [each.but(by_hand=_quoted(own, reading.unread)) for each in reading.powers or (one,)]
            unread += [(option.end() + low, option.end() + high) for low, high in reading.unread]
        return Reading(tuple(powers), tuple(unread), is_noted=True)

    def _with_reminder(self, entry: RawEntry, title: Title, reading: Reading) -> Reading:
        """Return the reading with all that was not understood on a power, which shows it to the GM."""
        has_rules = reading.powers or reading.trait or reading.is_paid
        if not has_rules and (entry.section != "trait" or not entry.text):
            reading = reading._replace(unread=((0, len(entry.text)),))
        left = _quoted(entry.text, reading.unread, title.unread) or (not has_rules and not entry.text and title.name)
        if not left:
            return reading
        noted = _quoted(entry.text, () if reading.is_noted else reading.unread, title.unread)
        if reading.powers and not reading.is_list:
            powers = [each.but(by_hand=f"{each.by_hand} {noted}".strip()[:MOST_TEXT]) for each in reading.powers]
        else:
            blank = self._blank(entry, title)
            blank = blank.but(price="free", uses=0, recharge=0) if has_rules else blank
            powers = [*reading.powers, blank.but(by_hand=left[:MOST_TEXT])]
        return reading._replace(powers=tuple(powers), left=left)

    def entries(self) -> list[Entry]:
        found = []
        for index, (entry, title) in enumerate(zip(self.raw.entries, self.titles, strict=True)):
            reading = self.readings[index]
            unread = (*reading.unread, *reading.lacking)
            left = _quoted(entry.text, unread, title.unread) if reading.lacking else reading.left
            left = left or next((each.by_hand for each in reading.powers if each.by_hand), "")
            names = tuple([each.name for each in reading.powers])
            found.append(
                Entry(entry.section, title.name, entry.title, entry.text, understood(entry.text, unread), left, names)
            )
        return found

    def on_sheet(self, sheet: Sheet, header_entries: Sequence[Entry]) -> Sheet:
        """Return the sheet with the powers in the block's order, though with its attacks first."""
        readings = [self.readings[index] for index in range(len(self.readings))]
        sections = [each.section for each in self.raw.entries]
        in_order = sorted(zip(sections, readings, strict=True), key=lambda each: each[0] == "trait")
        powers = [self.reader.finished(power) for _, reading in in_order for power in reading.powers]
        powers += [
            Power(each.name, price="free", aim="self", text=each.text[:MOST_TEXT], by_hand=each.text[:MOST_TEXT])
            for each in header_entries
            if each.name not in self.reader.powers
        ]
        routines = [routine for each in readings for routine in each.routines]
        attacks = (each for each in powers if each.kind == "attack" and each.price == ACTION and not each.is_limited)
        legendary = [Counter(LEGENDARY_ACTIONS, self._legendary_count(), "turn")] * ("legendary action" in sections)
        return sheet.but(
            repertoire=tuple(powers),
            weapon=next((each.name for each in attacks if not (each.trigger or each.needs)), ""),
            traits=tuple([each.trait for each in readings if each.trait]),
            routines=tuple(
                [each.but(name=f"{each.name} {n}") if n > 1 else each for n, each in enumerate(routines, 1)]
            ),
            counters=(*self.reader.slots.values(), *legendary),
        )

    def _legendary_count(self) -> int:
        said = _LEGENDARY_COUNT.search(self.raw.legendary)
        return int(plain_words(said[1])[0]) if said else _USUAL_LEGENDARY_ACTIONS
