"""A pickled KB that was loaded from DIMACS may name its declared variables `kb.dimacs.Variables`."""

from kb.files.dimacs import Variables as Variables
