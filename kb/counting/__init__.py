"""Listing and counting models, and the probabilities that the counts give."""
