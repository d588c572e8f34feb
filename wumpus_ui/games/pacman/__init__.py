"""Classic Pac-Man, as a person sees it."""
