"""The `logic` commands."""
