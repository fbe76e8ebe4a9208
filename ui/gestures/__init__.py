"""Pointers and keys on the mat."""
