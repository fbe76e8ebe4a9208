"""Translates the secrets, lights, traps and groups of a case. Like the runner, it holds no rule."""

import engine
from engine.board import Mark
from engine.commands.doors import SetDoor, TryDoor
from engine.commands.edit_map import Draw, SetLight
from engine.commands.edit_units import Hide
from engine.commands.exploring import Explore, March, Rest, SetUp, followers_of
from engine.commands.groups import PutOff, SetGroup, Wake
from engine.commands.props import PutProp, SetSecret, SetSight, ShowHandout
from engine.model.props import Light, Pin, Stairs, Trap
from engine.model.units import Group
from engine.rules.groups import asked_about, expected
from engine.visibility.light import lit

from . import powers


def setting_out(take, keys, game):
    """The commands that set out a case's map, once its units are on it."""
    for kind in ("locked", "secret"):
        yield from (SetDoor(index, kind) for index in take(kind, ()))
    yield from (PutProp(Light(**table)) for table in take("lights", ()))
    yield from (PutProp(Pin(**table)) for table in take("pins", ()))
    yield from (PutProp(Stairs(**table)) for table in take("stairs", ()))
    yield from (Draw(marks=(Mark(**table),)) for table in take("marks", ()))
    yield from (PutProp(trap(table, keys, game)) for table in take("traps", ()))
    for name, table in take("groups", {}).items():
        yield SetGroup(table["units"], Group(name, **{key: table[key] for key in table.keys() - {"units"}}))


def unit_commands(key, take):
    if take("hidden", False):
        yield Hide((key,))
    if radius := take("light", 0):
        yield SetSight((key,), light=radius)


def trap(table, keys, game):
    results = tuple(powers.result(keys(each), keys, game) for each in table.get("results", ()))
    return Trap(**table | {"results": results})


def _march(take, table):
    return March(by := take("by"), take("to"), followers=followers_of(table.fight.state, by))


def _change_light(take, table):
    index = take("index")
    return PutProp(table.fight.state.lights[index].but(on=take("on")), index)


STEPS = {
    "explore": lambda take, table: Explore(),
    "set-up": lambda take, table: SetUp(),
    "rest": lambda take, table: Rest(),
    "march": _march,
    "wake": lambda take, table: Wake(take("groups")),
    "put-off": lambda take, table: PutOff(take("groups")),
    "try-door": lambda take, table: TryDoor(take("door")),
    "set-door": lambda take, table: SetDoor(take("door"), take("kind")),
    "reveal": lambda take, table: SetSecret(take("kind"), take("index")),
    "hide": lambda take, table: Hide((take("unit"),), take("hidden", True)),
    "handout": lambda take, table: ShowHandout(take("pin", None)),
    "daylight": lambda take, table: SetLight(take("light")),
    "light": _change_light,
    "torch": lambda take, table: SetSight((take("unit"),), light=take("radius")),
    "trap": lambda take, table: PutProp(trap(take("trap"), type(take), table.game)),
}

# What the GM knows, and then what the players do.
FACTS = {
    "phase": lambda state, view: state.phase,
    "asked": lambda state, view: sorted(group.name for group in asked_about(state)),
    "to_come": lambda state, view: sorted(group.name for group in expected(state)),
    "open": lambda state, view: [index for index, door in enumerate(state.board.portals) if door.open],
    "shown_doors": lambda state, view: ["locked" if door.locked else "plain" for door in view.board.portals],
    "shown_walls": lambda state, view: sorted(map(list, view.board.walls)),
    "shown_areas": lambda state, view: sorted(area.name for area in view.zones),
    "shown_marks": lambda state, view: [mark.text for mark in view.board.marks],
    "shown_stairs": lambda state, view: [stairs.label for stairs in view.stairs],
    "shown_pins": lambda state, view: [pin.title for pin in view.pins],
    "shown_order": lambda state, view: [list(slot) for slot in view.order],
    "handout": lambda state, view: view.handout.text if view.handout else "",
}
# Each takes a list of squares, all of which must be so.
SQUARES = {
    "lit": lambda state, view: lit(state),
    "unlit": lambda state, view: ~lit(state),
    "sees": lambda state, view: view.sight,
    "unseen": lambda state, view: ~view.sight,
    "revealed": lambda state, view: view.revealed,
    "fogged": lambda state, view: ~view.revealed,
}


def fact(key, wanted, fight):
    state, view = fight.state, engine.players_view(fight)
    if key in FACTS:
        return FACTS[key](state, view)
    squares = SQUARES[key](state, view) & state.board.grid.all
    return [at for at in wanted if state.board.grid.has(squares, tuple(at))]
