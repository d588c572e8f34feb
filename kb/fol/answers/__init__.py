"""Who-questions: the values of a query's variables for which it follows. Start at `find.py`."""
