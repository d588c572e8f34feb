"""Azul, as a person sees it."""
