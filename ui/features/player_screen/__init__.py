"""A second window, for a TV."""
