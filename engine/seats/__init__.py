"""Players at their own devices: what they are sent, what they plan on, and what they may do."""
