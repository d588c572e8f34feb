"""The Wumpus World, as a person sees it."""
