"""Fifth edition: its stat blocks, spells, heroes and bestiary. The page loads it late."""
