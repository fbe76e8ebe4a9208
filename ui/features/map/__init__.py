"""Drawing, fog, and bringing a map."""
