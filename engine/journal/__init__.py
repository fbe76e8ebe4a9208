"""The journal: the GM's notes, and a recap of each evening that is made from events."""
