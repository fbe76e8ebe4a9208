"""Running the fight: turns, offers, targets, undo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.board import Square
from engine.core.deeds import EndTurn, likely_targets
from engine.core.moving import Move
from engine.core.offers import Offer
from engine.core.order import Finish, Start
from engine.core.players import figure
from engine.records.typed import read_number

from ..browser import dom
from ..desk import Aim
from ..stage.framing import middle_of
from ..views.miniatures import described

if TYPE_CHECKING:
    from ..app import App


def undo(app: App, _: str) -> None:
    if app.fight.can_undo:
        app.commit(app.fight.undo(), forward=False)


def redo(app: App, _: str) -> None:
    if app.fight.can_redo:
        app.commit(app.fight.redo(), forward=False)


def go_back(app: App, event: str) -> None:
    was = app.fight.cursor
    for index, moment in enumerate(app.fight.moments):
        if any(str(id(line)) == event for line in moment.events):
            if app.commit(app.fight.at(index), forward=False):
                app.inform(
                    "Gone back. Redo steps forward again.", ("Return", lambda: app.commit(app.fight.at(was), False))
                )
            return


def start(app: App, _: str) -> None:
    begin(app, Start())


def begin(app: App, command: Start) -> None:
    app.desk.tool = "play"
    app.display.make_room()
    app.do(command)


def choose_fighters(app: App, _: str) -> None:
    from ..dialogs.turn import Fighters

    app.show(Fighters(app))


def finish(app: App, _: str) -> None:
    if app.do(Finish()):
        app.dispatch("encounters.summary", "")


def end_turn(app: App, _: str) -> None:
    if app.desk.actor:
        app.do(EndTurn(app.desk.actor))


def bot(app: App, _: str) -> None:
    from engine.forecast.playing import PlayTurn

    if app.desk.actor:
        app.do(PlayTurn(app.desk.actor))


def next_actor(app: App, _: str) -> None:
    if active := app.state.active:
        app.desk.put_down()
        app.desk.actor, app.desk.selected = active[(active.index(app.desk.actor) + 1) % len(active)], ()
        where(app, "")


def where(app: App, _: str) -> None:
    if unit := app.desk.subject(app.state):
        app.display.speak(described(figure(app.state, unit, False)))
        app.display.framing.bring_into_view(middle_of(unit))


def more(app: App, _: str) -> None:
    from ..dialogs.turn import AllOffers

    if app.desk.actor:
        app.show(AllOffers(app, app.desk.actor))


def move_by_number(app: App, _: str) -> None:
    from ..dialogs.question import Question

    def move(text: str) -> None:
        app.do(Move(app.desk.actor).but(squares=read_number(text)))

    app.show(Question(app, "Move", "Squares", move, numeric=True))


def offer(app: App, key: str) -> None:
    unit = app.state.units[app.desk.actor]
    take(app, unit.id, next(offer for offer in app.game.offers(app.state, unit) if offer.key == key))


def ruling(app: App, key: str) -> None:
    """`key` is the offer's, and then "@" and the unit's id if it has one."""
    state = app.state
    for unit in (None, *state.units.values()):
        if unit is None or key.endswith(f"@{unit.id}"):
            for offered in app.game.rulings(state, unit):
                if key == offered.key + (f"@{unit.id}" if unit else ""):
                    take(app, unit.id if unit else "", offered)
                    return


def take(app: App, unit: str, chosen: Offer) -> None:
    """Asks for what the offer lacks, then for its aim, and then does it."""
    desk = app.desk
    desk.put_down()
    if unit and not chosen.asks:
        actor, display = app.state.units[unit], app.display
        display.clear_news()
        display.framing.show_targets(actor, likely_targets(app.state, actor, chosen), chosen.aim != "foe")
    if chosen.asks:
        from ..dialogs.turn import Asking

        app.show(Asking(app, unit, chosen))
    elif chosen.aim:
        app.show(None)
        desk.aim, desk.selected, desk.hint = Aim(unit, chosen), (), ""
        app.display.make_room()
        app.display.speak(
            f"{chosen.label}: choose {'a square' if chosen.aim == 'square' else 'a target by its number'}."
        )
    else:
        app.do(chosen.command)


def _strike(app: App, aim: Aim, target: str = "", at: Square | None = None) -> None:
    # The bar has been showing the warning that holds on that square, or else for any target.
    command = aim.offer.aimed(target, at)
    app.do(command, warned=(command if at else aim.offer.command).plan(app.state).warning)


def aim_at_square(app: App, square: Square) -> None:
    """A first tap shows who would be caught, and a second on the same square commits."""
    if app.desk.cursor == square:
        confirm_square(app, "")
    else:
        app.desk.cursor = square


def confirm_square(app: App, _: str) -> None:
    if app.desk.aim and app.desk.cursor:
        _strike(app, app.desk.aim, at=app.desk.cursor)


def choose(app: App, unit: str) -> None:
    """A unit in the order, on a card or in the list of targets."""
    desk, chosen = app.desk, app.state.units[unit]
    if desk.aim and desk.aim.offer.aim != "square":
        _strike(app, desk.aim, unit)
        return
    if desk.aim and chosen.at:
        aim_at_square(app, chosen.at)
        return
    desk.put_down()
    if unit in app.state.active and unit != desk.actor:
        desk.actor, desk.selected = unit, ()
    else:
        desk.selected = () if desk.selected == (unit,) else (unit,)
    app.display.framing.bring_into_view(middle_of(chosen))


def touch(app: App, unit: str) -> None:
    """A miniature on the mat. One whose turn it is gets picked up, unless it is being aimed at."""
    desk = app.desk
    aimed_at = desk.aim and not (desk.aim.unit == unit and desk.aim.offer.aim == "foe")
    if unit in app.state.active and not aimed_at:
        desk.put_down()
        desk.held = desk.actor = unit
        desk.selected = ()
    else:
        choose(app, unit)


def pick_up(app: App, _: str) -> None:
    desk = app.desk
    if unit := desk.subject(app.state):
        desk.put_down()
        if unit.at:
            desk.held = unit.id
            dom.focus("#window")
            app.display.speak(f"{unit.name} picked up. Arrow keys choose a square, and Enter moves.")
        elif unit.id == desk.actor:
            move_by_number(app, "")


def cancel(app: App, _: str) -> None:
    desk = app.desk
    if not (desk.held or desk.aim or desk.selected or desk.notice or desk.template):
        desk.tool = "play"
    desk.put_down()
    desk.stop_placing()
    desk.notice = None


def switch(app: App, name: str) -> None:
    app.desk.switches ^= {name}
