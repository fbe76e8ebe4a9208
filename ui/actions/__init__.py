"""What buttons do. `data-do="play.undo"` calls `undo` in `play.py`, which is imported on first use."""
