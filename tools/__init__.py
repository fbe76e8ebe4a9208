"""Building, serving, testing and measuring."""
