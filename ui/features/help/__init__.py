"""The rulebook and the list of keys."""
