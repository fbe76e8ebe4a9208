"""The GM's layer in play: pins and their notes, handouts, and revealing what is secret."""
