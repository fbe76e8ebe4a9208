"""Any game: its sheet, its settings and its commands."""
