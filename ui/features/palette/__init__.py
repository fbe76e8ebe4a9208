"""One box that finds every action, unit, rule and section of the guide."""
