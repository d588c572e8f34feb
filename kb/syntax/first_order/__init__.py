"""The language of first-order logic: its terms and formulas, and how they are read."""
