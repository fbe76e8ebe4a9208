"""The open fight and what the GM has in hand. Nothing here needs a browser."""
