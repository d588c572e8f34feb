"""The procedures of Russell and Norvig's chapter 7, a file for each figure. Each shows its work."""
