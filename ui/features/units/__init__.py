"""Adding units, and the GM's last word on them."""
