"""How a command is planned and carried out, and the seam at which a game plugs in."""
