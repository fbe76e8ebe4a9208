"""What all games share: the order, turns, aiming, moving, placing, health and effects."""
