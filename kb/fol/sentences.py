"""Pickles of a FolKB name these classes here."""

from kb.syntax.first_order.formulas import Exists, ForAll, Predication

__all__ = ["Exists", "ForAll", "Predication"]
