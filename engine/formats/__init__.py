"""What goes in and out: saves, links, backups, rosters and maps."""
