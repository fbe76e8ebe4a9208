"""Who may know what: fog, and the players' view."""
