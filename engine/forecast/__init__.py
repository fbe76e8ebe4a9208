"""Bots play an encounter many times over, and the results are tallied."""
