"""Imports a Universal VTT document as the page does."""

from engine.commands.edit_map import LayMap
from engine.formats import uvtt


def laying(document):
    drawn, scale = uvtt.from_document(document), document.get("scale", 1)
    board = drawn.board(scale)
    return LayMap(board, drawn.lights_on(board, scale), document.get("light", "day"))
