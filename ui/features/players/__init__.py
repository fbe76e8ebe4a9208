"""Inviting players to their own devices, and answering them."""
