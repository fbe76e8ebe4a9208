"""Small dungeons of our own, in the formats of two generators."""

_WAYS = {">": (1, 0), "<": (-1, 0), "v": (0, 1), "^": (0, -1)}


def one_page():
    """An entrance and a hall, with each type of door, a rotunda, and a vault behind a secret door."""
    rooms = [(-2, 1, 5, 5), (4, 1, 3, 3), (-6, 3, 3, 1), (-6, 5, 1, 1), (-8, 7, 3, 3), (4, 5, 1, 1), (6, 5, 1, 1)]
    doors = [
        *((0, 0, "v", 3), (3, 2, ">", 1), (-3, 3, "<", 4), (-6, 4, "v", 2), (-6, 6, "v", 5), (3, 5, ">", 7)),
        *((5, 5, ">", 9), (7, 5, ">", 0), (0, 6, "v", 1), (0, 12, "v", 6), (0, 16, "v", 8)),
    ]
    boxes = [*rooms, (-1, 13, 3, 3), *((x, y, 1, 1) for x, y, _, _ in doors)]
    return {
        "version": "1.2.5",
        "title": "Cellar of the Salt Abbot",
        "story": "Nobody has paid the rent in a century.",
        "rects": [
            *(dict(zip("xywh", box, strict=True)) for box in boxes),
            {"x": -2, "y": 7, "w": 5, "h": 5, "rotunda": True},
        ],
        "doors": [
            {"x": x, "y": y, "dir": dict(zip("xy", _WAYS[way], strict=True)), "type": kind} for x, y, way, kind in doors
        ],
        "notes": [
            {"text": "Barrels of brine.", "ref": "1", "pos": {"x": 5.5, "y": 2.5}},
            {"text": "The abbot's <b>hoard</b>.", "ref": "2", "pos": {"x": 0.5, "y": 14.5}},
        ],
        "columns": [{"x": x, "y": y} for x in (-1, 2) for y in (2, 5)],
        "water": [{"x": -8, "y": 9}, {"x": -7, "y": 9}, {"x": -30, "y": 9}],
    }


_BITS = {"room": 2, "corridor": 4, "room_id": 0xFFC0, "arch": 1 << 16, "door": 1 << 17, "locked": 1 << 18}
_BITS |= {"trapped": 1 << 19, "secret": 1 << 20, "portcullis": 1 << 21, "stair_down": 1 << 22, "stair_up": 1 << 23}
_SIGNS = {"D": "door", "L": "locked", "T": "trapped", "S": "secret", "P": "portcullis", "A": "arch"}
_SIGNS |= {"<": "stair_up", ">": "stair_down", ",": "corridor"}
_DONJON = """
###############
#<,,D111#22222#
###,#111S22222#
###,#111#22222#
###,##P##22222#
###,,,,,T22222#
###A#######L###
#>,,#######,,,,
"""


def donjon(bleed=0):
    """Two rooms, of which the second is round. With a `bleed`, the cells are padded as for a dungeon with ways out."""

    def bits(sign):
        return 0 if sign == "#" else 2 | int(sign) << 6 if sign.isdigit() else 4 | _BITS[_SIGNS[sign]]

    rows = [[0] * bleed + [bits(sign) for sign in row] + [0] * bleed for row in _DONJON.split()]
    padding = [[0] * len(rows[0]) for _ in range(bleed)]
    trapped = {"col": 8, "row": 5, "type": "trapped", "desc": "Trapped and Locked Oak Door", "trap": "Needle"}
    secret = {"col": 8, "row": 2, "type": "secret", "desc": "Secret Unlocked Door", "secret": "Behind a map"}
    detail = {"monster": ["2 x Newt", "--", "Treasure: 3 gp"], "room_features": "A cold hearth"}
    return {
        "cell_bit": dict(_BITS),
        "cells": padding + rows + padding,
        "rooms": [
            None,
            {"id": 1, "row": 1, "col": 5, "contents": {"detail": detail}, "doors": {"east": [secret | {"out_id": 2}]}},
            {"id": "2", "row": 1, "col": 9, "north": 1, "west": 9, "south": 5, "east": 13, "shape": "circle"}
            | {"contents": {"summary": "Empty"}, "doors": {"west": [trapped]}},
        ],
        "corridor_features": {
            "a": {"detail": "Swinging Log: DC 12 to find", "marks": [{"col": 3 + bleed, "row": 3 + bleed}]},
            "c": {"detail": "Moss hangs from the roof", "marks": [{"col": 5 + bleed, "row": 5 + bleed}]},
        },
        "egress": [{"col": 13, "row": 7, "dir": "east"}],
        "details": {"floor": "Wet slate", "special": None},
        "wandering_monsters": {"1": "A lost newt"},
        "settings": {"name": "The Newt Warren", "bleed": bleed},
    }
