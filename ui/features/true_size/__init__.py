"""A square of one real inch."""
