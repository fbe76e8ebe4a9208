"""The talk between the GM's page and players' devices, over any transport. It never reaches the browser."""
