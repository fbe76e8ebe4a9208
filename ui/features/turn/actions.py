"""Running the fight: turns, offers and targets."""

from __future__ import annotations

from functools import partial

from engine.board import Square
from engine.commands.deeds import EndTurn
from engine.commands.edit_map import SetFog, SetPortal
from engine.commands.edit_units import Place, gathered
from engine.commands.moving import Move
from engine.commands.order import Start
from engine.kernel.offers import Offer
from engine.rules.aiming import likely_targets
from engine.visibility.players import figure
from ui.browser import dom
from ui.controller.modes import Aiming, Placing
from ui.features.turn.news import News
from ui.kit.page import Page
from ui.mat.framing import Framing, middle_of
from ui.mat.gm_mat import is_placed_freely
from ui.mat.miniatures import described


class TurnActions:
    def __init__(self, page: Page, framing: Framing) -> None:
        self.page, self.hand, self.framing = page, page.hand, framing
        self.news = News(page)

    def start(self, command: Start | None = None) -> None:
        self.hand.choose_tool("play")
        self.page.make_room()
        self.page.do(command or Start())

    def choose_fighters(self) -> None:
        from ui.features.turn.dialogs import Fighters

        self.page.show(Fighters(self.page, self.start))

    def end_turn(self) -> None:
        if self.hand.actor:
            self.page.do(EndTurn(self.hand.actor))

    def play_by_bot(self) -> None:
        from engine.analysis.playing import PlayTurn

        if self.hand.actor:
            self.page.do(PlayTurn(self.hand.actor))

    def next_actor(self) -> None:
        if active := self.page.state.active:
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

    def show_all_offers(self) -> None:
        from ui.features.turn.dialogs import AllOffers

        if self.hand.actor:
            self.page.show(AllOffers(self.page, self.take_offer, self.take_ruling))

    def move_by_number(self) -> None:
        from engine.records.typed import read_number
        from ui.kit.question import Question

        def move(text: str) -> None:
            self.page.do(Move(self.hand.actor).but(squares=read_number(text)))

        self.page.show(Question(self.page, "Move", "Squares", move, numeric=True))

    def take_offer(self, key: str) -> None:
        state = self.page.state
        unit = state.units[self.hand.actor]
        self._take(unit.id, next(offer for offer in self.page.game.offers(state, unit) if offer.key == key))

    def take_ruling(self, key: str, unit: str) -> None:
        """Without a unit, it is one about the whole fight."""
        state = self.page.state
        for offer in self.page.game.rulings(state, state.units.get(unit)):
            if offer.key == key:
                self._take(unit, offer)
                return

    def _take(self, unit: str, chosen: Offer) -> None:
        """Asks for what the offer lacks, then for its aim, and then does it."""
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
            self.hand.aim(unit, chosen)
            page.hint = ""
            page.make_room()
            page.speak(f"{chosen.label}: choose {'a square' if chosen.aim == 'square' else 'a target by its number'}.")
        else:
            page.do(chosen.command)

    def _strike(self, aim: Aiming, target: str = "", at: Square | None = None) -> None:
        # The bar has been showing the warning that holds on that square, or else for any target.
        command = aim.offer.aimed(target, at)
        self.page.do(command, warned=(command if at else aim.offer.command).plan(self.page.state).warning)

    def aim_at_square(self, square: Square) -> None:
        """A first tap shows who would be caught, and a second on the same square commits."""
        if self.hand.cursor == square:
            self.confirm_square()
        else:
            self.hand.point_at(square)

    def confirm_square(self) -> None:
        if (aim := self.hand.aiming) and aim.cursor:
            self._strike(aim, at=aim.cursor)

    def choose(self, unit: str) -> None:
        """A unit in the order, on a card or in the list of targets."""
        hand, aim, chosen = self.hand, self.hand.aiming, self.page.state.units[unit]
        if aim and not aim.at_square:
            self._strike(aim, unit)
        elif aim and chosen.at:
            self.aim_at_square(chosen.at)
        else:
            if unit in self.page.state.active and unit != hand.actor:
                hand.switch_to(unit)
            else:
                hand.select(() if hand.selected == (unit,) else (unit,))
            self.framing.bring_into_view(middle_of(chosen))

    def touch(self, unit: str) -> None:
        """A miniature on the mat. One whose turn it is gets picked up, unless it is being aimed at."""
        aim = self.hand.aiming
        aimed_at = aim and not (aim.unit == unit and aim.offer.aim == "foe")
        if unit in self.page.state.active and not aimed_at:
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
        """The miniature in hand goes to a square. Drags, taps and keys all end here."""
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
            self.page.do(Move(unit.id, at, holding.waypoints))

    def gather(self, placing: Placing, at: Square) -> None:
        page = self.page
        page.do(gathered(page.state, placing.groups[0], at))
        if placing.new_map and page.state.fog.mode == "sight":
            # The party never stood where the new map happened to land under it.
            page.do(SetFog(cover=page.state.board.grid.all))
        self.hand.place(placing.groups[1:], placing.new_map)

    def use_portal(self, index: int) -> None:
        page, chosen = self.page, self.page.state.board.portals[index]
        if chosen.kind == "door":
            page.do(SetPortal(index, not chosen.open))
        else:
            make_door = partial(page.do, SetPortal(index, True, "door"))
            page.inform("A window stops steps, but not sight.", ("Make it an open door", make_door))

    def cancel(self) -> None:
        """Lets go of all that is in hand or, if there is nothing, of the tool."""
        self.hand.choose_tool("play" if self.hand.is_empty and not self.page.notice else self.hand.tool)
        self.page.dismiss_notice()
