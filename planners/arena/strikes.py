"""A player that hangs or crashes game after game is withdrawn, since each such game holds up a worker."""

from planners.arena.jobs import Job, Result

STRIKES = 3


class Strikes:
    """Games count as in a row by their numbers, since the order in which they end is a matter of chance."""

    def __init__(self) -> None:
        self._failed: set[tuple[str, int]] = set()
        self._out: dict[str, tuple[int, str]] = {}  # for each player, its last game and what went wrong

    def note(self, job: Job, result: Result) -> None:
        if not (job.turn and result.failure) or job.turn[0] in self._out:
            return
        self._failed.add(job.turn)
        player, number = job.turn
        for last in range(number, number + STRIKES):
            if all((player, last - back) in self._failed for back in range(STRIKES)):
                self._out.setdefault(player, (last, result.failure))

    def excuse(self, job: Job) -> Result | None:
        """Give the result of a game that is not to be played."""
        if job.turn and (out := self._out.get(job.turn[0])) and job.turn[1] > out[0]:
            return Result(job.key, failure=f"not played, since {STRIKES} times in a row {out[1]}")
        return None
