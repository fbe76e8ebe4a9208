"""What is round the mat: the frame, the menu and the keys."""
