"""What a score means: how agents compare, the best that a cave allows, and why gold was left in it."""
