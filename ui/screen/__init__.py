"""The player screen, and the GM's end of the line to it."""
