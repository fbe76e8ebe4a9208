"""The mat: its camera, its layers and the pointers on it."""
