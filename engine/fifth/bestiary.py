"""The open bestiary: the monsters and spells of the System Reference Document 5.1, as the build has read them.

>>> bestiary = open_bestiary()
>>> [monster.name for monster in bestiary.search("undead cr 1")]
['Ghoul', 'Specter']
>>> bestiary.sheet("ghoul").hp
22
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..limits import BadInput
from ..records.codec import decode, encode
from ..searching import Searchable, plain_words, ranked, searches_for
from ..systems.any_game.sheet import Sheet

if TYPE_CHECKING:
    from .blocks import StatBlock
    from .spells import Spellbook

FILE_NAME = "bestiary.json"

_RATING = r"[0-9]{1,2}/[1-9]|[0-9]?\.[0-9]{1,3}|[0-9]{1,2}"
_CHALLENGE = re.compile(rf"(?:\b(?:cr|challenge) ?|(?<!\S))({_RATING})(?: ?(?:-|–|to) ?({_RATING}))?(\+)?(?!\S)")


class Monster(NamedTuple):
    """A monster as a list shows it. `kind` is its type, such as "undead". `challenge` is written as in "1/4"."""

    name: str
    kind: str
    challenge: str
    hp: int
    defence: int
    icon: str


class Bestiary:
    """The monsters and the spells, from the file that `bestiary_file` made. A sheet is decoded when it is asked for."""

    def __init__(self, data: bytes) -> None:
        self._stored: dict[str, Any] = json.loads(data)
        self.attribution: str = self._stored["attribution"]
        self.monsters = [Monster(*row) for row in self._stored["monsters"]]
        self._places = {plain_words(monster.name): at for at, monster in enumerate(self.monsters)}
        self._sheets: dict[int, Sheet] = {}

    def sheet(self, name: str) -> Sheet:
        """Return the sheet of the monster with this name, in any case."""
        if (at := self._places.get(plain_words(name))) is None:
            raise BadInput(f"The bestiary has no monster called “{name[:80]}”.")
        if at not in self._sheets:
            self._sheets[at] = decode(Sheet, json.loads(self._stored["sheets"][at]))
        return self._sheets[at]

    @cached_property
    def spells(self) -> Spellbook:
        from .spells import Spellbook

        return Spellbook.from_json(json.loads(self._stored["spells"]))

    @cached_property
    def _index(self) -> list[tuple[Monster, Searchable, float]]:
        return [(each, Searchable(each.name, each.kind), float(Fraction(each.challenge))) for each in self.monsters]

    def search(self, text: str) -> list[Monster]:
        """Return the monsters that fit a name, a type or a challenge, best first: "wolves", "fiend cr 3-5", "1/4"."""
        text, low, high = _split_challenge(text.casefold())
        searches = searches_for(text)
        found = ranked(((name, each) for each, name, challenge in self._index if low <= challenge <= high), searches)
        if searches[0].words:
            # Of names that rank alike, the one with fewer words is likelier.
            found.sort(key=lambda each: (each[0], each[1].name.partition(",")[0].count(" ")))
        return [monster for _, monster in found]


def _split_challenge(text: str) -> tuple[str, float, float]:
    """Return a search without its challenge, and the least and the greatest challenge that it asks for."""
    if not (found := _CHALLENGE.search(text)):
        return re.sub(r"\bchallenge\b|(?<=\S) cr\b|\bcr ", " ", text), 0, float("inf")
    low, high = sorted(float(Fraction(each)) for each in (found[1], found[2] or found[1]))
    return f"{text[: found.start()]} {text[found.end() :]}", low, float("inf") if found[3] else high


def bestiary_file(blocks: Iterable[StatBlock], spells: Spellbook, attribution: str) -> bytes:
    """Return the file that `Bestiary` reads. The sheets and the spells are JSON texts within it, parsed when needed."""
    ordered = sorted(blocks, key=lambda block: _place_in_list(block.sheet))
    monsters = [
        Monster(sheet.name, block.kind, block.challenge, sheet.hp, sheet.defence, sheet.icon)
        for block in ordered
        for sheet in [block.sheet]
    ]
    sheets = [_compact(encode(block.sheet)) for block in ordered]
    stored = {"attribution": attribution, "monsters": monsters, "sheets": sheets, "spells": _compact(spells.to_json())}
    return _compact(stored).encode()


def _place_in_list(sheet: Sheet) -> tuple[str, bool, int]:
    """Return a sort key by name. A shapechanger's fighting form comes first, and so is what its bare name finds."""
    name, _, form = sheet.name.partition(",")
    return name, "hybrid" not in form.casefold(), -len(sheet.repertoire)


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


@cache
def open_bestiary() -> Bestiary:
    """Return the bestiary of the installed wheel, or of a checkout that has been built."""
    root = Path(__file__).parents[2]
    for path in (*root.glob(f"built/app-*/{FILE_NAME}"), *root.glob(f"build/bestiary/{FILE_NAME}")):
        return Bestiary(path.read_bytes())
    raise BadInput("The bestiary has not been built. Run: python3 run.py build build/site")
