"""A player as one file that runs in a contest's own framework."""
