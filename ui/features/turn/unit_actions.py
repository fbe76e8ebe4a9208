"""What the GM and a player both do with units: choose them, move them, attack, and end their turns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from math import ceil

from engine.board import Square
from engine.commands.deeds import EndTurn
from engine.commands.dropping import is_placed_freely, move_of
from engine.commands.edit_units import Place, gathered
from engine.commands.engaging import Engage, engagement, next_blow
from engine.commands.moving import Move
from engine.visibility.players import figure
from ui.browser import dom
from ui.controller.controller import Change
from ui.controller.modes import Drawing, Idle, Placing
from ui.features.turn.news import News
from ui.features.turn.offers import OfferActions, WriteStunt
from ui.kit.page import Page
from ui.mat.framing import Framing
from ui.mat.geometry import middle_of
from ui.mat.miniatures import described


class UnitActions(ABC):
    def __init__(self, page: Page, framing: Framing, write_stunt: WriteStunt) -> None:
        self.page, self.hand, self.framing = page, page.hand, framing
        self.news = News(page)
        self.offers = OfferActions(page, framing, self.news, write_stunt)
        page.controller.subscribe(self._go_on_with_routine)

    def _go_on_with_routine(self, change: Change) -> None:
        """Put a routine's next blow in hand once the last has landed, so that it takes one tap (R12)."""
        page, actor = self.page, self.hand.actor
        turn, before = page.state.turns.get(actor), change.before.turns.get(actor)
        if change.kind != "played" or (change.remote and page.is_gm) or not (turn and turn.routine and before):
            return
        if turn.routine != before.routine and (offer := next_blow(page.state, page.state.units[actor])):
            self.hand.aim(actor, offer)
            page.redraw()

    @abstractmethod
    def use_portal(self, index: int) -> None:
        """Answer a tap on a door or a window."""

    def gather(self, placing: Placing, at: Square) -> None:
        """Place the first of the waiting groups round this square."""
        self.page.do(gathered(self.page.state, placing.groups[0], at))

    def engage(self, foe: str, key: str) -> None:
        """Attack a foe with the offer of this key. With no key, walk up if need be and use the usual weapon."""
        state, actor = self.page.state, self.hand.actor
        engage = Engage(actor, foe, key=key) if key else engagement(state, state.units[actor], state.units[foe])
        self.page.do(engage.but(without=self.hand.without))

    def end_turn(self) -> None:
        if self.hand.actor in self.page.state.turns:
            self.page.do(EndTurn(self.hand.actor))

    def next_actor(self) -> None:
        if active := self.page.state.in_play:
            self.hand.switch_to(active[(active.index(self.hand.actor) + 1) % len(active)])
            self.say_where()

    def select(self, unit: str) -> None:
        self.hand.select([unit])

    def select_next(self, by: int) -> None:
        state = self.page.state
        if units := list(dict.fromkeys([*(unit.id for unit in state.fighters()), *state.units])):
            now = self.hand.subject(state)
            self.select(units[(units.index(now.id) + by) % len(units)] if now else units[0])
            self.say_where()

    def say_where(self) -> None:
        if unit := self.hand.subject(self.page.state):
            self.page.speak(described(figure(self.page.state, unit, False)))
            self.framing.bring_into_view(middle_of(unit))

    def move_by_number(self) -> None:
        from engine.records.typed import read_number
        from ui.kit.question import Question

        scale = self.page.game.scale

        def move(text: str) -> None:
            far = read_number(text)
            # A part of a square counts as a whole one.
            self.page.do(Move(self.hand.actor).but(squares=far if scale.is_squares else ceil(far / scale.size - 0.001)))

        self.page.show(Question(self.page, "Move", scale.title, move, numeric=True))

    def choose(self, unit: str) -> None:
        """Answer a press on a unit in the order, on a card or in the list of targets."""
        hand, aim, chosen = self.hand, self.hand.aiming, self.page.state.units[unit]
        if aim and (chosen.at or not aim.at_square):
            self.offers.aim_at_unit(aim, chosen)
        else:
            if unit in self.page.state.in_play and unit != hand.actor:
                hand.switch_to(unit)
            else:
                hand.select(() if hand.selected == (unit,) else (unit,))
            self.framing.bring_into_view(middle_of(chosen))

    def touch(self, unit: str) -> None:
        """Answer a tap on a miniature. One whose turn it is gets picked up, unless it is being aimed at."""
        aim = self.hand.aiming
        aimed_at = aim and not (aim.unit == unit and aim.offer.aim == "foe")
        if unit in self.page.state.in_play and not aimed_at:
            self.hand.switch_to(unit)
            self.hand.lift(unit)
        else:
            self.choose(unit)

    def pick_up(self) -> None:
        if unit := self.hand.subject(self.page.state):
            self.hand.put_down()
            if unit.at:
                self.hand.lift(unit.id)
                dom.focus("#window")
                self.page.speak(f"{unit.name} picked up. Arrow keys choose a square, and Enter moves.")
            elif unit.id == self.hand.actor:
                self.move_by_number()

    def put_down(self, at: Square) -> None:
        """Put the miniature in hand on a square. Drags, taps and keys all end here."""
        hand, holding, state = self.hand, self.hand.holding, self.page.state
        hand.put_down()
        if holding is None:
            return
        unit = state.units[holding.unit]
        if unit.at is None or (at == unit.at and not holding.waypoints):
            return
        if hand.tool == "select" or is_placed_freely(state, unit.id):
            dx, dy = at[0] - unit.at[0], at[1] - unit.at[1]
            group = map(state.units.__getitem__, hand.selected if unit.id in hand.selected else [unit.id])
            self.page.do(Place({other.id: (other.at[0] + dx, other.at[1] + dy) for other in group if other.at}))
        else:
            self.page.do(move_of(state, unit.id, at, holding.waypoints, holding.trail, hand.together))

    def cancel(self) -> None:
        """Let go of all that is in hand or, if there is nothing, of the tool."""
        hand = self.hand
        is_empty = isinstance(hand.mode, (Idle, Drawing)) and not (hand.selected or hand.template)
        hand.choose_tool("play" if is_empty and not self.page.notice else hand.tool)
        self.page.dismiss_notice()
