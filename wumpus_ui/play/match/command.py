"""The commands `play` and `replay` of any game: one game in whichever views are asked for, or a batch."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from planners.arena import Result, open_arena
from planners.harness.recording import Envelope
from wumpus_ui.common.messages import report
from wumpus_ui.common.terminal import publish
from wumpus_ui.play.agents import choose_seed, diverting_prints, files_named
from wumpus_ui.play.batch import play_batch
from wumpus_ui.play.match.batch import Batch, Tally
from wumpus_ui.play.match.description import Description
from wumpus_ui.play.match.players import check_agent, is_human
from wumpus_ui.play.match.playthrough import MatchPlaythrough, is_watched
from wumpus_ui.play.match.report import Report
from wumpus_ui.play.match.run import Run, Setting
from wumpus_ui.play.show import check_views, show


def play(
    description: Description, specs: Sequence[str], arguments: Namespace, inputs: Sequence[Path | None] = ()
) -> None:
    """`specs` fill the seats. No output may replace `inputs`, the files that the game was read from."""
    setting = Setting(tuple(specs), choose_seed(arguments.seed))
    by_hand = any(map(is_human, specs))
    needs_arena = arguments.cluster is not None or arguments.time_limit is not None
    if arguments.games > 1 and (arguments.gui or arguments.html or arguments.record):
        raise ValueError("--gui, --html and --record show one game. Give its --seed without --games.")
    if by_hand and (arguments.games > 1 or needs_arena):
        raise ValueError("a person plays one game at a time. Leave out --games, --cluster and --time-limit.")
    most = len({key.person for key in description.keys})
    if description.tick and (people := sum(map(is_human, specs))) > most:
        raise ValueError(f"the keyboard has keys for {most} people, not {people}. Give the others an agent.")
    with diverting_prints():
        files = [file for seat, spec in enumerate(specs) for file in check_agent(description, spec, seat)]
    check_views(arguments, inputs=[*inputs, *files, *files_named(*specs)])

    batch = Batch(description, setting, arguments.games, arguments.time_limit)
    if batch.size > 1:
        jobs = (batch.job(index, Batch.tally) for index in range(batch.size))
        play_batch(jobs, batch.size, partial(_publish, batch, arguments), arguments)
    elif by_hand or (not needs_arena and (is_watched(arguments) or not any(files))):
        with diverting_prints():
            run = Run.start(description.for_seed(setting.seed), setting)
        show(MatchPlaythrough(run), arguments)
    else:
        show(MatchPlaythrough(_play_apart(batch, arguments.cluster)), arguments)


def replay(kind: type[Description], envelope: Envelope, arguments: Namespace) -> None:
    show(MatchPlaythrough(Run.read(kind, envelope)), arguments)


def _play_apart(batch: Batch, cluster: str | None) -> Run:
    """Play one game in another process, where an agent that hangs can be stopped."""
    try:
        with open_arena(1, cluster) as arena:
            [played] = arena.play([batch.job(0, Batch.transcribe)])
    except KeyboardInterrupt:
        report(f"the game of seed {batch.setting.seed} was not finished.")
        raise
    return batch.run_from(played)


def _publish(batch: Batch, arguments: Namespace, results: Mapping[str, Result]) -> None:
    finished = [results[key] for key in sorted(results, key=int)]
    games = [each.value or Tally.of(batch.run_from(each), int(each.key)) for each in finished]
    publish(Report(batch.description, batch.setting, games, len(games) == batch.size), arguments)
