"""Exercises with worked solutions. Each kind is a module with a TITLE, INSTRUCTIONS and a `draw`."""
