"""Deciding what to do, in any game. The modules directly in this package import no game."""
