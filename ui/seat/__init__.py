"""The page on a player's own device. It holds no encounter, only what the GM's page tells it."""
