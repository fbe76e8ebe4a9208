"""Encounters, sheets and images in the browser's database."""
