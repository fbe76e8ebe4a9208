"""The guide, the rulebook and the list of keys."""
