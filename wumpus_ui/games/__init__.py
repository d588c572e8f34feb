"""What each game adds to `wumpus_ui.play`: its description, its picture, and its frames for the page."""
