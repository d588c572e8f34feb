"""A saturation prover: `loop.py` is the given-clause loop, and each refinement has a file of its own."""
