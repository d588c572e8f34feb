"""Sentences as clauses of numbered literals, which is how the engines see them."""
