"""Fifth-edition content, turned into sheets of Any game: stat blocks, the open bestiary, spells and heroes."""
