"""What a GM or a player can ask for, in any game."""
