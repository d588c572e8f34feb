"""Sentences in files."""
