"""What only the GM does to run the table: start a fight, explore, wake groups, place them, and work any door."""

from __future__ import annotations

from functools import partial

from engine.board import Square
from engine.commands.doors import SetPortal, TakeDown
from engine.commands.edit_map import SetFog
from engine.commands.edit_units import LiftNamed
from engine.commands.order import Join, PlayOn, Start
from engine.model.summary import named
from engine.rules.groups import asked_about
from engine.visibility.fog import out_of_party_sight
from engine.words import counted
from ui.controller.controller import Change
from ui.controller.modes import Placing
from ui.features.turn.offers import WriteStunt
from ui.features.turn.playing_foes import PlayingFoes
from ui.features.turn.unit_actions import UnitActions
from ui.kit.gm_page import GmPage
from ui.mat.framing import Framing


class TurnActions(UnitActions):
    page: GmPage

    def __init__(self, page: GmPage, framing: Framing, write_stunt: WriteStunt) -> None:
        super().__init__(page, framing, write_stunt)
        self.foes = PlayingFoes(page)
        page.controller.subscribe(self._show_rest)

    def play_on(self) -> None:
        self.page.do(PlayOn())

    def start(self, command: Start | None = None) -> None:
        command = command or Start()
        if self.page.game.forms.ordered_by_hand and not command.plan(self.page.state).refusals:
            from ui.features.turn.lineup import Lineup

            self.page.show(Lineup(self.page, command, self._begin))
        else:
            self._begin(command)

    def _begin(self, command: Start) -> None:
        self.hand.choose_tool("play")
        self.page.make_room()
        self.page.do(command)

    def explore(self) -> None:
        """Begin exploring. That opens the players' screens, so a dungeon that has no fog is asked about first."""
        self.page.show(None)
        if self.page.state.phase == "setup" and (unmet := out_of_party_sight(self.page.state)):
            ways = ("Show only what the party sees", self._explore_in_fog), ("Show it all", self._explore)
            awake = [unit for unit in unmet if not unit.waits]
            others = f", with {named(awake)}" if awake else ""
            self.page.inform(f"There is no fog, so players would see the whole map{others}.", *ways)
        else:
            self._explore()

    def _explore_in_fog(self) -> None:
        if self.page.do(SetFog("sight")):
            self._explore()

    def _explore(self) -> None:
        from engine.commands.exploring import Explore

        self.hand.choose_tool("play")
        self.page.make_room()
        self.page.do(Explore())

    def wake(self, *names: str) -> None:
        from engine.commands.groups import Wake

        self.hand.choose_tool("play")
        self.page.make_room()
        self.page.do(Wake(names))

    def put_off(self, *names: str) -> None:
        from engine.commands.groups import PutOff

        self.page.do(PutOff(names))

    def set_up(self) -> None:
        from engine.commands.exploring import SetUp

        self.page.do(SetUp())

    def rest(self) -> None:
        from ui.features.turn.resting import ChooseRest

        self.page.show(ChooseRest(self.page))

    def _show_rest(self, change: Change) -> None:
        """Show what a rest did. It may have waited for real dice, long after its dialog has gone."""
        if change.command and change.command.TAG == "table/rest":
            from ui.features.turn.resting import RestTaken

            self.page.show(RestTaken(self.page, vars(change.command)["short"], change.events))

    def lift(self, unit: str, effect: str) -> None:
        self.page.do(LiftNamed((unit,), effect))

    def say_yes(self) -> None:
        """Answer yes to the notice that is showing, or else to the question about a group."""
        if not self.page.notice and (asked := asked_about(self.page.state)):
            self.wake(*(group.name for group in asked))
        else:
            self.page.answer(0)

    def choose_fighters(self) -> None:
        from ui.features.turn.fighters import Fighters

        self.page.show(Fighters(self.page, self.start))

    def start_with_selected(self) -> None:
        """Start a fight against the party, unless the selection has two sides of its own."""
        state, chosen = self.page.state, self.hand.selected
        if Start(chosen).plan(state).refusals:
            chosen = (*(unit.id for unit in state.party()), *chosen)
        self.start(Start(chosen))

    def join_selected(self) -> None:
        self.page.do(Join(self.hand.selected))

    def play_by_bot(self) -> None:
        from engine.analysis.playing import PlayTurn

        if self.hand.actor in self.page.state.turns:
            self.page.do(PlayTurn(self.hand.actor))

    def gather(self, placing: Placing, at: Square) -> None:
        page = self.page
        if placing.arrival:
            page.controller.revise(placing.arrival.but(near=page.state.board.clamped(at)))
        else:
            super().gather(placing, at)
        if placing.new_map and page.state.fog.mode == "sight":
            # Cover the map again, or it would show what the party saw from its squares on the old map.
            page.do(SetFog(cover=page.state.board.grid.all))
        self.hand.place(placing.groups[1:], placing.new_map)

    def use_portal(self, index: int) -> None:
        page, chosen = self.page, self.page.state.board.portals[index]
        if chosen.rounds is not None:
            lasts = f"for {counted(chosen.rounds, 'more round')}" if chosen.rounds else "until the fight ends"
            page.inform(f"A power raised this. It stands {lasts}.", ("Take it down", partial(page.do, TakeDown(index))))
        elif chosen.secret or chosen.locked:
            from ui.features.turn.doors import use_barred_door

            use_barred_door(page, index)
        elif chosen.kind == "door":
            page.do(SetPortal(index, not chosen.open))
        else:
            make_door = partial(page.do, SetPortal(index, True, "door"))
            page.inform("A window can be seen through, but not walked through.", ("Make it an open door", make_door))
