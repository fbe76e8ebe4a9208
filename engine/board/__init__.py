"""The mat and its geometry: ground, walls, reach, lines, sight and templates. It knows no units."""

from .board import Board, Diagonals, Mark, Picture, Portal, Segment, Square, distance
from .templates import Template

__all__ = ["Board", "Diagonals", "Mark", "Picture", "Portal", "Segment", "Square", "Template", "distance"]
