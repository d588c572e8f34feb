"""Pommerman, as a person sees it."""
