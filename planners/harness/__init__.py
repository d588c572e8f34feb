"""What stands around a game: naming its players, timing them, recording them, and summing up."""
