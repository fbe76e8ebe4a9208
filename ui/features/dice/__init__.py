"""Real dice, and the dice box."""
