"""The procedures of Russell and Norvig, a file for each figure. Those of chapter 9 are in `first_order`."""
