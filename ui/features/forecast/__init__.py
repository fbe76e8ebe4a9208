"""Bots play the encounter many times."""
