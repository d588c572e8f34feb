"""Prolog's facts, rules and queries: `grammar` reads their terms, and `clauses` gives them a meaning."""
