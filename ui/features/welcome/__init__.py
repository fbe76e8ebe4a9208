"""The card that greets a first visit, and its guided turn."""
