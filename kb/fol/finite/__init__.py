"""Finite worlds: sentences with sorts are grounded into one `KB`, which decides all questions."""
