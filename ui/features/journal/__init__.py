"""The journal: the GM's notes, and the recap of each evening."""
