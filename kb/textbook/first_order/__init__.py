"""The procedures of chapter 9 of Russell and Norvig, each able to show its work."""
