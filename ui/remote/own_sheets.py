"""Sends each seat its own heroes, keeps its notes, and puts its changes of a sheet to the GM."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.formats.images import from_base64
from engine.kernel.game import game_of
from engine.limits import BadInput
from engine.model.units import Sheet
from engine.records.edits import joined
from engine.records.record import parts_of, rewritten
from engine.rules.powers.sense import playable
from engine.seats.sheets import as_its_player_knows, proposal_in_words, sheets_alone
from engine.seats.snapshot import SeatSnapshot
from ui.remote.heroes import Found, Heroes, Portrait
from ui.remote.messages import AboutHero, Noted, OwnHero, Pictured, Proposed
from ui.remote.referee import Gm
from ui.remote.requests import Request, Requests
from ui.remote.seats import Seat


class OwnSheets:
    def __init__(self, heroes: Heroes, requests: Requests, gm: Gm) -> None:
        self._heroes, self._requests, self._gm = heroes, requests, gm
        # By seat's number: what its last snapshot of sheets was made from, and that snapshot.
        self._made: dict[int, tuple[object, SeatSnapshot]] = {}

    def sent_to(self, seat: Seat, shown: Callable[[str], str]) -> tuple[tuple[OwnHero, ...], SeatSnapshot | None]:
        """Return a seat's heroes, and a snapshot of those that the table does not show.

        `shown` gives the id of a hero's unit on the table, or "".
        """
        own = list(filter(self._heroes.is_at_hand, seat.units)) or seat.units
        found = {hero: each for hero in own if seat.is_seated and (each := self._heroes.find(hero))}
        away = {hero: each for hero, each in found.items() if not shown(hero)}
        sheets = self._snapshot(seat, list(away.values())) if away else None
        ids = dict(zip(away, sheets.units if sheets else (), strict=False))
        heroes = [
            OwnHero(hero, ids.get(hero) or shown(hero), hero in away, self._heroes.notes_of(hero)) for hero in found
        ]
        return tuple([hero for hero in heroes if hero.unit]), sheets

    def _snapshot(self, seat: Seat, away: list[Found]) -> SeatSnapshot:
        rules = away[0].rules
        units = [each.unit for each in away if each.rules.game == rules.game]
        source = (units, rules.settings)
        if seat.number not in self._made or self._made[seat.number][0] != source:
            self._made[seat.number] = source, sheets_alone(rules, units)
        return self._made[seat.number][1]

    def take(self, seat: Seat, message: AboutHero) -> None:
        found = self._heroes.find(message.hero) if message.hero in seat.units else None
        try:
            if found is None:
                raise BadInput("That hero is not yours.")
            if isinstance(message, Noted):
                self._heroes.keep_notes(message.hero, message.text)
            elif isinstance(message, Proposed):
                self._propose(seat, message.hero, found, message.sheet)
            elif isinstance(message, Pictured):
                self._heroes.take_portrait(from_base64(message.data), partial(self._offer_portrait, seat, message.hero))
        except BadInput as error:
            seat.say(str(error))

    def _propose(self, seat: Seat, hero: str, found: Found, sheet: Sheet) -> None:
        game, base = game_of(found.rules), as_its_player_knows(found.unit.sheet)
        if type(sheet) is not type(base):
            raise BadInput("That sheet is for another game.")
        # A player can neither write the GM's notes, nor name a picture that the GM has not seen.
        sheet = as_its_player_knows(game.fitted(sheet)).but(portrait=base.portrait)
        if _summoned_sheets(sheet) != _summoned_sheets(base):
            # Such a sheet could name any picture, and its numbers are too many to accept at a glance.
            raise BadInput("Only the GM can change what a power summons.")
        if not (changes := proposal_in_words(game, base, playable(game, sheet))):
            self._requests.drop(seat, "sheet")
            raise BadInput("That changes nothing on the sheet.")
        request = Request(seat, "sheet", f"proposes for {base.name}:", (), lambda: True, points=tuple(changes))
        # What the GM changes meanwhile stays, as do the parts that the player does not know.
        self._ask(request, hero, partial(_with_proposal, base, sheet))

    def _offer_portrait(self, seat: Seat, hero: str, portrait: Portrait | None) -> None:
        if portrait and (found := self._heroes.find(hero)):
            text = f"proposes this portrait for {found.unit.name}."
            request = Request(seat, "portrait", text, (), lambda: True, picture=portrait.address)
            self._ask(request, hero, lambda sheet: sheet.but(portrait=portrait.key))
        else:
            seat.say("The GM's page cannot show that picture.")
        self._gm.publish()

    def _ask(self, request: Request, hero: str, change: Callable[[Sheet], Sheet]) -> None:
        seat = request.seat

        def accept() -> None:
            found = self._heroes.find(hero)
            if hindrance := found and self._heroes.put_sheet(hero, change(found.unit.sheet)):
                self._gm.tell(hindrance)
                self._ask(request, hero, change)
            else:
                seat.say("The GM has accepted your change.", alert=False)

        answers = (("Accept", accept),)
        self._requests.add(request._replace(answers=answers, is_current=lambda: hero in seat.units, unit=hero))


def _summoned_sheets(sheet: Sheet) -> list[Sheet]:
    return list(parts_of(sheet, Sheet))[1:]


def _with_proposal(base: Sheet, proposed: Sheet, now: Sheet) -> Sheet:
    """Return the sheet with a player's changes. What it summons keeps the notes that the player was never sent."""
    whole = {as_its_player_knows(each): each for each in _summoned_sheets(now)}
    changed: Sheet = joined(base, proposed, now)
    return rewritten(changed, Sheet, lambda each: whole.get(each, each))
