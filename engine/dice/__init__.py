"""Dice notation, seeded rolls and exact distributions."""

from .notation import parse, spelt_out
from .rolling import Stream, mix
from .terms import Dice, Face, Pool, Successes, Weights

__all__ = ["Dice", "Face", "Pool", "Stream", "Successes", "Weights", "mix", "parse", "spelt_out"]
