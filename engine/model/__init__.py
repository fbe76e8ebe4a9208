"""The state, its units and the log's events: data, and how to put it in words."""
