"""The table's rules (T1-T19): what any game shares. It never names a game."""
