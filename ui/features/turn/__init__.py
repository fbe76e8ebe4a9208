"""Playing a turn: the order, the dock, moving and aiming."""
