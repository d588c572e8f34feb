"""Capture the flag, as a person sees it."""
