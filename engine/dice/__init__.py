"""Dice notation, seeded rolls and exact distributions."""

from .notation import parse, spelt_out
from .rolling import Stream, mix
from .terms import Dice, Successes, Weights

__all__ = ["Dice", "Stream", "Successes", "Weights", "mix", "parse", "spelt_out"]
