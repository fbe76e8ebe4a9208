"""Dice notation, seeded rolls and exact distributions."""

from .notation import parse, spelt_out
from .rolling import Stream, mix
from .terms import Dice, Weights

__all__ = ["Dice", "Stream", "Weights", "mix", "parse", "spelt_out"]
