"""From text to formulas. `problem` is the way in: it chooses the logic and the meaning of names."""
