"""Floors: stairs, ladders and trapdoors, and the maps that they join."""
