"""Playing many games of any kind, on one machine or a cluster, so that no game can spoil the others.

>>> from functools import partial
>>> with open_arena(workers=1) as arena:
...     for result in arena.play(Job(f"6/{n}", partial(divmod, 6, n)) for n in (0, 4)):
...         print(result.key, result.failure or result.value)  # doctest: +ELLIPSIS
6/0 the game raised ZeroDivisionError(...)
6/4 (1, 2)
"""

from planners.arena.executors import open_arena
from planners.arena.jobs import Job, Result, game_seed
from planners.arena.journal import Journal, JournalError
from planners.arena.runner import Arena

__all__ = ["Arena", "Job", "Journal", "JournalError", "Result", "game_seed", "open_arena"]
