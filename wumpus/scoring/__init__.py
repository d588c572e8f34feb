"""What a score means: the best that a cave allows, and why gold was left in it."""
