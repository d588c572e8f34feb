"""Cave files: five formats are read, and one is written.

A file travels `files` -> `parsing` -> one reader (`pictures`, `wsu` or `uci`) -> `draft` -> `Cave`.
If no reader can make sense of it, `foreign` says what else it may be.
"""

from wumpus.formats.files import bundled_caves, load_cave, save_cave
from wumpus.formats.parsing import parse_cave
from wumpus.formats.writing import format_cave

__all__ = ["bundled_caves", "format_cave", "load_cave", "parse_cave", "save_cave"]
