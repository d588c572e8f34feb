"""The procedures that decide whether clauses have a model."""
