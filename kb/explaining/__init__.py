"""`explain`: a problem solved step by step, as a person would."""
