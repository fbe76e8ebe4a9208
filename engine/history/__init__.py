"""A fight: its snapshots, its log, undo and redo."""
