"""A large map in the dark: 50 lights, and a party of six with a torch each.

The last release runs this script, so that both releases can open what it saves. It reads a Universal VTT map, and
writes a line of JSON with the party's stops, and then a backup.
"""

from __future__ import annotations

import hashlib
import json
import random
import sys

import engine
from engine.board import Square
from engine.board.reach import reach_from
from engine.commands.edit_map import LayMap
from engine.commands.exploring import Explore
from engine.commands.props import SetSight
from engine.formats import backups, uvtt
from engine.formats.text import read_json
from engine.model.props import Light
from engine.systems.mage_wars.starters import STARTERS

_SCALE, _LIGHTS, _TORCHES, _RADIUS, _MOVE, _MOVES = 5, 50, 6, 20, 30, 9


def dark_tomb(map_file: bytes) -> tuple[engine.Fight, dict[str, bytes], list[Square]]:
    """Return the tomb with its doors open, its picture, and stops that are each one move further into the fog."""
    drawn = uvtt.from_document(read_json(map_file))
    image = hashlib.sha256(drawn.image).hexdigest()[:32]
    board = drawn.board(_SCALE, image)
    board = board.but(portals=tuple(portal.but(open=True) for portal in board.portals))
    state = engine.new_encounter("mage-wars", "A dark tomb")
    diagonals = state.settings.diagonals
    grid, door = board.grid, board.portals[len(board.portals) // 2].line
    stops = [(int(door[0]) + 2, int(door[1]) + 2)]
    floor = list(grid.squares(reach_from(board, stops[0], 1, diagonals).under(150)))
    lights = tuple(Light(at, _RADIUS) for at in random.Random(1).sample(floor, _LIGHTS))
    passed = 0
    while len(stops) <= _MOVES:
        reach = reach_from(board, stops[-1], 1, diagonals)
        ring = reach.under(_MOVE + 1) & ~reach.under(_MOVE)
        stops.append(random.Random(1).choice(list(grid.squares(ring & ~passed or ring))))
        passed |= reach.under(_MOVE)
    party = engine.Recruit(STARTERS[0], "party", near=stops[0], count=_TORCHES)
    fight = engine.Fight.of(state).do(LayMap(board, lights, "dark")).do(engine.Add((party,)))
    for command in (SetSight(tuple(fight.state.units), light=_RADIUS), engine.SetFog("sight"), Explore()):
        fight = fight.do(command)
    return engine.Fight.of(fight.state), {image: drawn.image}, stops[1:]


if __name__ == "__main__":
    fight, images, stops = dark_tomb(sys.stdin.buffer.read())
    sys.stdout.buffer.write(f"{json.dumps(stops)}\n".encode() + backups.write([engine.save(fight)], (), images))
