"""Playing many games in the arena, and reporting those that finished, however the batch ends."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext

from planners.arena import Job, Journal, Result, open_arena
from wumpus_ui.common.messages import report
from wumpus_ui.common.progress import progress_bar


def play_batch(
    jobs: Iterable[Job],
    total: int,
    conclude: Callable[[Mapping[str, Result]], None],
    arguments: Namespace,
    open_journal: Callable[[], Journal] | None = None,
) -> None:
    """Give `conclude` the results by their jobs' keys, even after Ctrl-C or the loss of a cluster.

    A journal is deleted once the whole batch is reported, unless the user named it with --journal.
    """
    stop: BaseException | None = None
    with (
        open_arena(arguments.jobs, arguments.cluster) as arena,
        open_journal() if open_journal else nullcontext() as journal,
    ):
        results = journal.results if journal else {}
        try:
            with progress_bar(len(results), total, wanted=not arguments.quiet) as advance:
                for result in arena.play(jobs, journal):
                    results[result.key] = result
                    advance()
        except (KeyboardInterrupt, OSError) as error:
            stop = error

    try:
        conclude(results)
        if stop:
            raise stop
    except BrokenPipeError:  # as in `wumpus bench ... | head`
        if not stop:
            _discard(journal, arguments)
        raise
    except (KeyboardInterrupt, OSError):
        share = f"{len(results):,} of {total:,} games"
        advice = "To continue, run the same command with --resume."
        report(f"{share} are kept in {journal.path}. {advice}" if journal else f"{share} were finished.")
        raise
    _discard(journal, arguments)


def _discard(journal: Journal | None, arguments: Namespace) -> None:
    if journal and not arguments.journal:
        journal.path.unlink(missing_ok=True)
