"""Pickles of a FolKB name this class here."""

from kb.syntax.first_order.signature import Use

__all__ = ["Use"]
