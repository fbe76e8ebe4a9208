"""The table's rules (T1-T21): what any game shares. It never names a game."""
