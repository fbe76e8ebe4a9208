"""Taking an offer: asking for what it lacks, aiming it, and doing it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from engine.board import Square
from engine.commands.power_offers import STUNT, power_offer
from engine.kernel.command import Command
from engine.kernel.offers import Offer
from engine.model.powers import Power
from engine.model.units import Unit
from engine.rules.aiming import likely_targets
from ui.browser import dom
from ui.controller.controller import Change
from ui.controller.modes import Aiming
from ui.features.turn.news import News
from ui.kit.page import Page
from ui.mat.framing import Framing

# A callback that has the GM write a power, and passes it on with whether to keep it on the sheet.
WriteStunt = Callable[[Callable[[Power, bool], None]], object]

_MOST_RECENT = 4


class OfferActions:
    def __init__(self, page: Page, framing: Framing, news: News, write_stunt: WriteStunt) -> None:
        self.page, self.hand, self.framing, self.news = page, page.hand, framing, news
        self._write_stunt = write_stunt
        # The keys of the offers that each unit has taken, latest first.
        self.recent: dict[str, tuple[str, ...]] = {}
        # Fallen units whose last resort the GM has passed over.
        self.passed_over: set[str] = set()
        page.controller.subscribe(self._changed)

    def _changed(self, change: Change) -> None:
        units = self.page.state.units
        if change.kind == "opened":
            self.recent = {}
        self.passed_over = {
            key for key in self.passed_over if change.kind != "opened" and key in units and not units[key].hp
        }

    def pass_over(self, unit: str) -> None:
        self.passed_over.add(unit)

    def taken_by(self, unit: str) -> tuple[str, ...]:
        return self.recent.get(unit, ())

    def show_all_offers(self) -> None:
        from ui.features.turn.all_offers import AllOffers

        if self.hand.actor:
            self.page.show(AllOffers(self.page, self.taken_by(self.hand.actor), self.take_offer, self.take_ruling))

    def take_offer(self, key: str) -> None:
        state = self.page.state
        unit = state.units[self.hand.actor]
        self.recent[unit.id] = tuple(dict.fromkeys((key, *self.taken_by(unit.id))))[:_MOST_RECENT]
        if key == STUNT:
            self._write_stunt(partial(self._take_stunt, unit.id))
        else:
            offers = self.page.offered(self.page.game.forms.offers(state, unit))
            self._take(unit.id, next(offer for offer in offers if offer.key == key))

    def flip_switch(self, key: str) -> None:
        """Flip one of the actor's switches. An attack that is being aimed stays in hand."""
        state = self.page.state
        switches = self.page.game.forms.switches(state, state.units[self.hand.actor])
        self.page.do(next(offer for offer in switches if offer.key == key).command)

    def _take_stunt(self, unit: str, stunt: Power, keep: bool) -> None:
        self._take(unit, power_offer(self.page.state, self.page.state.units[unit], stunt, is_stunt=True, keep=keep))

    def take_ruling(self, key: str, unit: str) -> None:
        """Take a ruling about this unit or, with none, about the whole fight."""
        state = self.page.state
        for offer in self.page.offered(self.page.game.forms.rulings(state, state.units.get(unit))):
            if offer.key == key:
                self._take(unit, offer)
                return

    def _take(self, unit: str, chosen: Offer) -> None:
        """Ask for what the offer lacks, then for its aim, and then do it."""
        page = self.page
        self.hand.put_down()
        if unit and not chosen.asks:
            actor = page.state.units[unit]
            self.news.clear()
            self.framing.show_targets(actor, likely_targets(page.state, actor, chosen), chosen.aim != "foe")
        if chosen.asks:
            from ui.features.turn.dialogs import Asking

            page.show(Asking(page, chosen, partial(self._take, unit)))
        elif chosen.aim:
            page.show(None)
            self._aim(unit, chosen)
            page.hint = ""
            page.make_room()
        else:
            page.do(chosen.command)

    def _aim(self, unit: str, offer: Offer) -> None:
        self.hand.aim(unit, offer)
        ways = {"square": "choose a square", "corner": "choose a corner", "around": "press Enter to confirm"}
        self.page.speak(f"{offer.label}: {offer.prompt or ways.get(offer.aim, 'choose a target by its number')}.")
        if offer.aim in ways:
            dom.focus("#window")

    def _go_on(self, aim: Aiming, command: Command, seen: Command, stop: bool = False) -> None:
        """Ask for the next part of the aim, or else do the command. The bar has already shown the warning of `seen`."""
        state = self.page.state
        if more := aim.offer.after(state, command, stop):
            self._aim(aim.unit, more)
            if aim.cursor:
                self.hand.point_at(aim.cursor)
        else:
            self.page.do(command, warned=seen.plan(state).warning)

    def aim_at_square(self, square: Square) -> None:
        """Aim at a square. A first tap previews the result, and a second on the same square commits."""
        aim = self.hand.aiming
        # Choosing where a wall starts commits to nothing, so it needs no second tap.
        starts = aim and aim.offer.after(self.page.state, aim.offer.aimed(at=square))
        again = self.hand.cursor == square
        self.hand.point_at(square)
        if again or starts:
            self.confirm_aim()

    def confirm_aim(self) -> None:
        if (aim := self.hand.aiming) and (command := aim.tentative):
            self._go_on(aim, command, command)

    def stop_choosing(self) -> None:
        """Use the power on fewer targets than it allows."""
        if aim := self.hand.aiming:
            self._go_on(aim, aim.offer.command, aim.offer.command, stop=True)

    def aim_at_unit(self, aim: Aiming, unit: Unit) -> None:
        if aim.offer.aim == "around":
            if unit.id == aim.unit:
                self.confirm_aim()
        elif aim.at_square and unit.at:
            self.aim_at_square(unit.at)
        elif aim.offer.area and unit.at and aim.target != unit.id:
            self.hand.consider(unit.id)
            dom.focus("#window")
        else:
            self._go_on(aim, aim.offer.aimed(unit.id), aim.tentative or aim.offer.command)
