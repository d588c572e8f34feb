"""Watching, playing, recording and measuring any game. A game joins in with a `Description`."""
