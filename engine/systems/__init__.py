"""One folder a game, alike inside."""
